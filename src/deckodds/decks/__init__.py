"""Deck lists and studies, as players save them."""
