"""Exact counting, for games with no choices."""
