"""Maps: how they are stored, loaded and drawn."""
