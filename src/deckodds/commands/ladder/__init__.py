"""`deckodds ladder`."""
