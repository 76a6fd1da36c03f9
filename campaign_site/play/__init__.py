"""The pages of a running campaign."""
