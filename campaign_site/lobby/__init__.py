"""Finding, founding and joining campaigns."""
