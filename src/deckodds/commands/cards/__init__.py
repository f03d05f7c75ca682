"""`deckodds cards`."""
