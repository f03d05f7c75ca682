"""The web page: what it can ask, and its files."""
