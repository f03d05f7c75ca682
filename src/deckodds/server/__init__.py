"""What `deckodds serve` runs: the HTTP API and the page."""
