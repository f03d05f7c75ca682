"""`deckodds packs value`."""
