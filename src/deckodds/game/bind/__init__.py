"""Ties the names in a question to a deck's cards."""
