"""Profiles and leaderboards, and what a player can take away or erase."""
