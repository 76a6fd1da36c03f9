"""The Clock tab, and what is done from it."""
