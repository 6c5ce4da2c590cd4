"""Puzzles: the shipped positions, and the solver's rating."""
