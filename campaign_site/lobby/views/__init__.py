"""The front page, founding a campaign, and gathering its players."""
