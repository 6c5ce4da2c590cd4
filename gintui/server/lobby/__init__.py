"""Who is online, and the challenges that start a match."""
