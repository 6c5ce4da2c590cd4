"""The coach's review of a match, and its mistakes."""
