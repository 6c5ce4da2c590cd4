"""Creating, loading and saving matches: those between two people, and each player's own."""
