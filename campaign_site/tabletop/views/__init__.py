"""The pages of battles: those open, their results, and those fought."""
