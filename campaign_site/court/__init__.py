"""The pages of a household: tribute, powers, the bazaar, rituals and quarrels."""
