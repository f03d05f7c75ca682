"""How long a ladder takes, and how an event ends."""
