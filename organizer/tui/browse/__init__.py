"""The Browse page: the folder tree, files, search and preview."""
