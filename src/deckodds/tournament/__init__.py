"""Matches, Swiss rounds and lineups: their models and their mathematics."""
