"""Tribute, the bazaar, powers, rituals, event cards and vendettas."""
