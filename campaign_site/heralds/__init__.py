"""Word sent abroad unasked: reminders, posts to Discord, and the pages that govern both."""
