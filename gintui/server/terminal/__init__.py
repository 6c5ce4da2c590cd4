"""A player's terminal, whichever way they came in."""
