"""`deckodds cards add`."""
