"""Covering for absence: holidays, substitutes, and the votes of players with no umpire."""
