"""Positions to be played before the answer is shown."""
