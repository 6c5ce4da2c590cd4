"""The menu that leads to each way of studying."""
