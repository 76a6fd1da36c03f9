"""The pages of zone battles, twists and standoffs."""
