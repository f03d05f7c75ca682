"""`deckodds games`."""
