"""The calls between a player's process and the server, and the server's handlers for them."""
