"""The game in a browser: the page, its cookie, and a terminal over a web socket."""
