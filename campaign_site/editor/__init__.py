"""A club's own briefings and maps."""
