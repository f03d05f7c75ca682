"""Card data: names, costs and types from bulk files, indexed in the user's cache."""
