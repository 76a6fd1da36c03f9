"""Each ruling that the console offers: its form, and what it does."""
