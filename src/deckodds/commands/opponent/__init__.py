"""`deckodds opponent`."""
