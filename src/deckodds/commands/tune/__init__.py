"""`deckodds tune`."""
