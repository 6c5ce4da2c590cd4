"""Computer players. Each is a function from a view to a move. Private."""
