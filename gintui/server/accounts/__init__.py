"""Account names, link codes, and merging or deleting accounts."""
