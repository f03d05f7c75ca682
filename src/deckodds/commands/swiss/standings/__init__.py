"""Standings as sites and tournament programs show them."""
