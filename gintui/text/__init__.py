"""Everything that is said to a player, marked for translation. Private."""
