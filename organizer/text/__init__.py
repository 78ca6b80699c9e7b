"""What counts as a word, and which words mean the same."""
