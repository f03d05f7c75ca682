"""`deckodds odds`."""
