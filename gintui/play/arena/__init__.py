"""Bot against bot, and the protocol that lets any program be one of them."""
