"""Zone battles, twists and standoffs within a campaign."""
