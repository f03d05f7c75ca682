"""`deckodds curve`."""
