"""The game, with no Django, clock, network or global randomness."""

from rules.fog import view
from rules.steps import apply

__all__ = ["apply", "view"]
