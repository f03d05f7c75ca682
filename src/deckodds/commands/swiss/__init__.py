"""`deckodds swiss`."""
