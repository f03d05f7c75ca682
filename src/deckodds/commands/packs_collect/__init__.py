"""`deckodds packs collect`."""
