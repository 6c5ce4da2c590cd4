"""The code that runs in a player's process."""
