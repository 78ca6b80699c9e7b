"""The only code that changes the user's folder: one mover, under a journal, forwards or backwards."""
