"""The clock, and the taking of steps."""
