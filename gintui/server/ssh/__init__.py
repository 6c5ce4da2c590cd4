"""The ssh side: logging in, the limits on a socket, the session channel and its pseudo-terminal."""
