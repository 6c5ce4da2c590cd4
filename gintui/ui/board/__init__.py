"""The analysis board, and its editor of positions."""
