"""What a court is played with: every legion, card and ritual, as data that words itself."""
