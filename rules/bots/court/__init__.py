"""How a bot conducts its court. Every worth here is in the points of `Stakes`."""
