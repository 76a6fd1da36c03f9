"""Each contest on its own, outside any campaign."""
