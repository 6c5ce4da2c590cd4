"""Reading and writing chat."""
