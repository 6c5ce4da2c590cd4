"""The server for ssh and browsers: accounts, the club, and a process for each player. Private."""
