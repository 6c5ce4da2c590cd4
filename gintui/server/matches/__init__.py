"""Matches between two people: creating, loading, saving and listing them."""
