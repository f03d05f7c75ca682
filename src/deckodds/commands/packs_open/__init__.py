"""`deckodds packs open`."""
