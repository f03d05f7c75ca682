"""Damage that is split at random among the characters on a board."""
