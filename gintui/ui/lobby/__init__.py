"""A server's lobby."""
