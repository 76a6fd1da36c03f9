"""Points, war, peace, alliances and victory (rulebook, sections 3 and 4)."""
