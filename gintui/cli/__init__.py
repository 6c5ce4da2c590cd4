"""The commands, a module each. The commands are public; these modules are not."""
