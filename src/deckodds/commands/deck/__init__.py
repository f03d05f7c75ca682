"""`deckodds deck`."""
