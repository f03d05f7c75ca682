"""`deckodds event`."""
