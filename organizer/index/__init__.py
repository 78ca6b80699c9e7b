"""What is known about a folder's documents, and finding things in it. All of it is a cache."""
