"""The ssh side: logging in, the limits on a socket, and the session channel."""
