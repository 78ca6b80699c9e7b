"""Sentence embeddings from a small local model: one more view of what documents are about."""
