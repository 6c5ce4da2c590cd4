"""Surviving real terminals. The only code that relies on private parts of Textual."""
