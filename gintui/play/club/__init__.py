"""What a server's members can ask of it, and its answers. All are plain data."""
