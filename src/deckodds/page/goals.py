"""A typed goal as the page's goal builder shows it.

That is a list of ways to succeed, each a list of needs, each a list of terms of which any one will
do. A part that is nested deeper, or is no plain count, is one term that stays as it was typed.
"""

from typing import Any

from deckodds.language import syntax
from deckodds.language.goals import parse_goal

_PLAYED = {"cast": "cast", "play": "in play"}


def outline(text: str, names: str = "") -> list[list[list[dict[str, Any]]]]:
    """`names` are the deck's, a line each: "Cast Down" may be a card, or a spell that is cast.

    >>> [[[term["text"] for term in need] for need in way] for way in outline("A or B and 2 C")]
    [[['A']], [['B'], ['2 C']]]
    >>> [need[0]["how"] for need in outline("Cast Down and cast Opt", "Opt\\nCast Down")[0]]
    ['at least', 'cast']
    """
    if not text.strip():
        return []
    goal = parse_goal(text, is_name=lambda words: words.lower() in names.lower())
    ways = _parts(goal, syntax.Any)
    if not any(isinstance(way, syntax.All) for way in ways):
        ways = [goal]
    return [
        [[_term(term) for term in _parts(need, syntax.Any)] for need in _parts(way, syntax.All)]
        for way in ways
    ]


def _parts(goal: syntax.Goal, kind: type[syntax.All | syntax.Any]) -> list[syntax.Goal]:
    if not isinstance(goal, kind):
        return [goal]
    return [inner for part in goal.parts for inner in _parts(part, kind)]


def _term(goal: syntax.Goal) -> dict[str, Any]:
    term: dict[str, Any] = {"text": goal.place.text}
    if not isinstance(goal, syntax.Count) or not isinstance(goal.cards, syntax.Name):
        return term
    is_played = goal.zone in _PLAYED and goal.most is None
    if goal.different or not (goal.zone == "hand" or is_played):
        return term
    name = goal.cards.text
    term |= {"name": name, "written": f'"{name}"' if goal.cards.quoted else name}
    if goal.most is None:
        return term | {"how": _PLAYED.get(goal.zone, "at least"), "count": goal.fewest}
    if goal.most == goal.fewest:
        return term | {"how": "exactly", "count": goal.most}
    if goal.fewest == 0 and goal.most > 0:
        return term | {"how": "at most", "count": goal.most}
    return {"text": goal.place.text}
