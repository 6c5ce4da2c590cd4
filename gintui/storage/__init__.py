"""Match files, the list of matches, and the settings file. Private."""
