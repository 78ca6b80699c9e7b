"""What folders are called."""
