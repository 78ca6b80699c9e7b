"""Placing documents by the user's evidence: examples, rejections and folder names. Rows and numbers only."""
