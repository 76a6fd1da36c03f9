"""Messages between states, private notes, and the spectators' link."""
