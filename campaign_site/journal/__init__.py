"""A campaign's steps and turns, its lock, and who may see what."""
