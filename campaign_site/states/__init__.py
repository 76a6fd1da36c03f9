"""States and the seats that play them."""
