"""Running matches, and the interfaces through which the screens use them. Private."""
