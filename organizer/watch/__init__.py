"""Noticing that the folder has changed, and indexing it or filing its arrivals."""
