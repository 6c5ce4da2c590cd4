"""The rules of Gin Rummy as immutable values. Private: the public names are in `gintui`."""
