"""The first screen, and starting a match."""
