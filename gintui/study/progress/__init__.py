"""What the coach finds over all of a player's matches: the faults, their kinds, and the drills."""
