"""`deckodds lineup`."""
