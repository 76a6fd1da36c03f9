"""Who may sign up: anyone, or only those with an invitation."""
