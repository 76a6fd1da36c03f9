"""The briefings that ship with Regency."""
