"""The log of what umpires, votes and the clock have ruled, and why."""
