"""Drawing on a grid of cells. Nothing here has state or reads input."""
