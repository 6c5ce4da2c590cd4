"""The player's record, and the coach's totals."""
