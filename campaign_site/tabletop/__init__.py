"""Battles fought on a real table, and the appeals that follow."""
