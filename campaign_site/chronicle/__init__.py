"""A finished campaign retold, and its record."""
