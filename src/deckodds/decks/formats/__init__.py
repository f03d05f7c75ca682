"""A reader for each format of list."""
