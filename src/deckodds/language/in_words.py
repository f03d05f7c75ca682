"""A goal in plain words with every bracket shown, so that a misreading is seen at once."""

import re
from contextlib import suppress

from deckodds.core.errors import DeckOddsError
from deckodds.language import syntax
from deckodds.language.goals import parse_goal

_QUOTES = re.compile('["“”„]')


def in_words(goal: syntax.Goal) -> str:
    """
    >>> in_words(parse_goal("A or 2 B + C and not D by turn 2"))
    'at least 1 A or (at least 2 (B + C) and not (at least 1 D by turn 2))'
    """
    if isinstance(goal, syntax.Count):
        different = "different " if goal.different else ""
        zone = {"hand": "", "held": " in hand", "cast": ""}.get(goal.zone, f" in {goal.zone}")
        # Players often write + for "and", so a set of which one will do is spelled out.
        joint = " or " if (goal.fewest, goal.most) == (1, None) else " + "
        cards = set_in_words(goal.cards, joint)
        if goal.zone == "cast" and joint == " or ":
            return f"cast {cards}"
        return "cast " * (goal.zone == "cast") + f"{_amount(goal)} {different}{cards}{zone}"
    if isinstance(goal, syntax.Separate):
        return f"separate({', '.join([in_words(role) for role in goal.roles])})"
    if isinstance(goal, syntax.Castable):
        spell = goal.spell
        return f"castable {spell.place.text if isinstance(spell, syntax.Name) else spell}"
    if isinstance(goal, syntax.Deadline):
        return f"{_inner(goal.part, syntax.Not, syntax.Deadline)} by turn {goal.turn}"
    if isinstance(goal, syntax.Not):
        return f"not ({in_words(goal.part)})"
    joint = " and " if isinstance(goal, syntax.All) else " or "
    return joint.join([_inner(part, syntax.Deadline) for part in goal.parts])


def set_in_words(cards: syntax.CardSet, joint: str = " + ") -> str:
    if not isinstance(cards, syntax.Union):
        return cards.place.text
    names = [set_in_words(member, joint) for member in cards.members]
    return names[0] if len(names) == 1 else f"({joint.join(names)})"


def written(name: str) -> str:
    """A whole name as a goal must write it.

    >>> [written(name) for name in ("Timber Wolf", "Fire and Ice", '7 "Colored" Fish')]
    ['Timber Wolf', '"Fire and Ice"', '"7 Colored Fish"']
    """
    # A name matches without its punctuation, and quotes cannot be nested.
    name = _QUOTES.sub("", name)
    with suppress(DeckOddsError):
        goal = parse_goal(name)
        if isinstance(goal, syntax.Count) and goal.cards[:2] == (name, False):
            return name
    return f'"{name}"'


def as_set(names: list[str]) -> str:
    """Whole names as a goal would write their set.

    >>> as_set(["Wolf"]), as_set(["Wolf", "Elsa, Queen"])
    ('Wolf', '(Wolf + "Elsa, Queen")')
    """
    return written(names[0]) if len(names) == 1 else f"({' + '.join(map(written, names))})"


def _inner(goal: syntax.Goal, *bracketed: type) -> str:
    text = in_words(goal)
    return f"({text})" if isinstance(goal, (syntax.All, syntax.Any, *bracketed)) else text


def _amount(count: syntax.Count) -> str:
    if count.most is None:
        return f"at least {count.fewest}"
    if count.most < 0:
        return "fewer than 0"
    if count.most == count.fewest:
        return f"exactly {count.most}" if count.most else "no"
    return f"{count.fewest} to {count.most}" if count.fewest else f"at most {count.most}"
