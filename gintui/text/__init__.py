"""The messages shown to a player, and their translation. Private."""
