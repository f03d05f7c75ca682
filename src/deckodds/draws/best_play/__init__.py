"""The exact chance when cards are played as well as they can be."""
