"""Each view reads a form and calls a use case. A fragment shares its page's template."""
