"""Ratings, the leaderboard, and each member's record."""
