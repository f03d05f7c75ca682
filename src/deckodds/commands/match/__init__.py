"""`deckodds match`."""
