"""Tribute, the bazaar, powers, rituals, event cards and vendettas (rulebook, sections 8 and 9)."""
