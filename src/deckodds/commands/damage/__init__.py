"""`deckodds damage`."""
