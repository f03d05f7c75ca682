"""`deckodds packs wait`."""
