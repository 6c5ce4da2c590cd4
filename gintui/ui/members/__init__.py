"""The leaderboard, and each member's page."""
