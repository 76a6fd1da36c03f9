"""The pages that govern mail and Discord."""
