"""Deciding what a key or a click means, and whether it may play a move."""
