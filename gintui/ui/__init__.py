"""The Textual app. Private."""
