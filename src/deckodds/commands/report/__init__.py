"""`deckodds report`."""
