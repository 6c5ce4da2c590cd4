"""The SSH server: the front door, accounts, the lobby and a process for each player. Private."""
