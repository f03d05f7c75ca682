"""`deckodds cards lookup`."""
