"""The JSON API, for bots and scripts."""
