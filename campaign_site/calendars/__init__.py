"""Each player's private feed of deadlines."""
