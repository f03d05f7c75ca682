"""What an opponent holds, given what was seen of their play."""
