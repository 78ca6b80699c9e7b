"""What is in a folder, what is protected there, and what belongs together."""
