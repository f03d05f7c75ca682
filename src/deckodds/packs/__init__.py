"""Card packs: their worth, the wait for a hit, and the packs that finish a set."""
