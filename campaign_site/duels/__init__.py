"""Single combat in a campaign: praetors, their training, their chains and their duels."""
