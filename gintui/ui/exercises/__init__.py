"""Drills, puzzles and the short lessons."""
