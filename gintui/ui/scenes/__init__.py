"""What each screen shows, as plain descriptions made from a view. No state, no input."""
