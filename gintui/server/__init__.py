"""The ssh server: accounts, the lobby, matches between people and a process for each player. Private."""
