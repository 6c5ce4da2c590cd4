"""Choosing the rules of a match."""
