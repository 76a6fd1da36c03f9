"""Points, war, peace, alliances and victory."""
