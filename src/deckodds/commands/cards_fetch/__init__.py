"""`deckodds cards fetch`."""
