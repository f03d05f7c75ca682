"""Reads card text into the effect language, by sentence patterns. One reader for each game."""
