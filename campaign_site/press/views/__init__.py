"""The pages of messages, notes and reports, and the way in for spectators."""
