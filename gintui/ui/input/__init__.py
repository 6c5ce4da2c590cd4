"""Keys and clicks: what they are bound to, and whether they may play a move."""
