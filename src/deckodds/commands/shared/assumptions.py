"""Assumptions that many commands state alike."""

from collections.abc import Iterable

from deckodds.core.result import Assumption


def about_rules(notes: Iterable[str], unconfirmed: Iterable[str] = ()) -> list[Assumption]:
    """What a game, ladder or pack file says of itself."""
    rules = [Assumption("rule", note, note) for note in notes]
    return rules + [Assumption("unconfirmed", rule, f"Unconfirmed: {rule}") for rule in unconfirmed]
