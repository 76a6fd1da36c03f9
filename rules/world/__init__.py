"""The data of a campaign: board, pieces, treaties, the world and what a state sees of it."""
