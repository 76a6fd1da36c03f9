"""What the umpire's pages do."""
