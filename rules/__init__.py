"""The game, with no Django, clock, network or global randomness."""
