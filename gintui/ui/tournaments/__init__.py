"""Listing, scheduling and following tournaments."""
