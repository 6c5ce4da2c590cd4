"""The results of the daily deals."""
