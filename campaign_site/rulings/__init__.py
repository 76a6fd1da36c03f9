"""The log of what umpires have ruled, and why."""
