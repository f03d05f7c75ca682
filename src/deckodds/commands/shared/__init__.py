"""What several commands share: flags, the deck, studies, questions about draws, and tables."""
