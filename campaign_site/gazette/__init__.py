"""A front page after each turn, written from its public events."""
