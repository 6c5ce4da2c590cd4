"""The settings, key bindings and ssh keys."""
