"""What an account is, the rules for its name, and the codes that link keys to it."""
