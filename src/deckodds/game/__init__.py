"""The rules of play, and a question's goal and plan."""
