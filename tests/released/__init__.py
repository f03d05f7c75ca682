"""Each folder here holds what one release offered and stored."""
