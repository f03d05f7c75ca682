"""The goal parser reads a text as Lark does by docs/goal.lark, the published grammar."""

import random
import re
from pathlib import Path

import pytest
from lark import Lark, Token, UnexpectedInput

from deckodds import InputError
from deckodds.language import syntax
from deckodds.language.goals import parse_goal
from deckodds.language.in_words import in_words

GRAMMAR = Lark(
    (Path(__file__).parents[2] / "docs" / "goal.lark").read_text(encoding="utf-8"),
    start="goal",
    parser="lalr",
)
LEADS = ["", "", "", "not", "no", "2", "4x", "1 to 3", "1-3", "at most 2", "at  least 3", "(", "("]
LEADS += ["exactly 1", "2 different", "separate(", "castable", "cast", "cast 2", "cast at most 1"]
LEADS += ["3+", "2 or more", "2 or fewer", "2 or 3", "2, 3, or 4", "more than 1", "<=2", "up to 2"]
LEADS += ["between 1 and 3", "no more than 2"]
CARDS = ["A", "A", '"B, or C"', "Orc Andy", "notch", "To Arms!", "cost:2", "type:x", "{1}{W}"]
CARDS += ["14558127", "Prized Pig"]
ENDS = ["", "", "", "", ")", ")", ">= 2", "!=1", "in deck", "IN THE PRIZES", "by turn 2", "prized"]
ENDS += ["in play", "in my hand", "in the discard pile", "on the battlefield by turn 1"]
JOINTS = ["and", "and", "or", "OR", "+", ","]
# The grammar cannot say that this is a keyword only after a plain number. Examples cover it.
LAST_OR = re.compile(GRAMMAR.get_terminal("LAST_OR").pattern.to_regexp())
# Such words in the middle of a count are refused by one reader, and are a name to the other.
STRAY_ZONE = re.compile(r"prizes\+|(play|hand|pile)(?!\s*([),]|$)|\s+(and|or|by turn)\b)", re.I)
UNGRAMMATICAL = ("cannot stand here", "never closed", "ends too early", "needs a card after it")


def no_name(text):
    return False


def some_text(rng):
    words = []
    for _ in range(rng.randint(1, 4)):
        words += map(rng.choice, (LEADS, CARDS, ENDS, JOINTS))
    words.pop()
    if rng.random() < 0.3:
        words.insert(rng.randint(0, len(words)), rng.choice(LEADS + CARDS + ENDS + JOINTS))
    return "".join(word + rng.choice("     \t") * (rng.random() < 0.95) for word in words)


def lark_shape(tree):
    """Which parts stand under which joint, down to the names."""
    parts = [child for child in tree.children if child and not isinstance(child, Token)]
    if tree.data in ("name", "quoted", "attribute"):
        return tree.children[0].value
    if tree.data == "castable":
        return "castable"
    shapes = [
        lark_shape(part) for part in (parts[-1:] if tree.data in ("counted", "cast") else parts)
    ]
    if tree.data == "compared" and tree.children[1] == "!=":
        return ["negation", *shapes]
    shown = tree.data in ("negation", "deadline", "separate") or len(shapes) > 1
    return [str(tree.data), *shapes] if shown else shapes[0]


def our_shape(node):
    match node:
        case syntax.Count(cards) | syntax.Union((cards,)):
            return our_shape(cards)
        case syntax.Any(parts) if len({part.place for part in parts}) == 1:
            return our_shape(parts[0])  # The amounts of one count.
        case syntax.Not(part) | syntax.Deadline(part):
            return ["negation" if isinstance(node, syntax.Not) else "deadline", our_shape(part)]
        case syntax.All(parts) | syntax.Any(parts) | syntax.Union(parts) | syntax.Separate(parts):
            rule = type(node).__name__.lower()
            return [rule + "_of" * (rule in ("all", "any")), *map(our_shape, parts)]
    return "castable" if isinstance(node, syntax.Castable) else node.place.text


@pytest.mark.parametrize("seed", range(5))
def test_the_parser_follows_the_grammar(seed):
    rng, read, refused = random.Random(seed), 0, 0
    for _ in range(2000):
        text = some_text(rng)
        if LAST_OR.search(text) or STRAY_ZONE.search(text):
            continue
        try:
            tree = GRAMMAR.parse(text)
        except UnexpectedInput:
            with pytest.raises(InputError):
                parse_goal(text, is_name=no_name)
            refused += 1
            continue
        try:
            goal = parse_goal(text, is_name=no_name)
        except InputError as error:
            # The grammar also lets through what has no meaning, such as a count of goals.
            assert not error.message.endswith(UNGRAMMATICAL), text
        else:
            assert our_shape(goal) == lark_shape(tree), text
            read += 1
    assert min(read, refused) > 300


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("3+ lands", "at least 3 lands"),
        ("3+lands and 1000+ A", "at least 3 lands and at least 1000 A"),
        ("2 or more A", "at least 2 A"),
        ("2 A or more", "at least 2 A"),
        ("2 OR FEWER A", "at most 2 A"),
        ("2 A or less by turn 3 or B", "(at most 2 A by turn 3) or at least 1 B"),
        ("1 A or fewer prized", "at most 1 A in prizes"),
        ("2 A or More Power", "at least 2 A or at least 1 More Power"),
        ("2 or 3 lands", "2 to 3 lands"),
        ("exactly 3 or 2 lands", "2 to 3 lands"),
        ("2, 3, or 4 different A", "2 to 4 different A"),
        ("0-1 or 6+ A and B", "(at most 1 A or at least 6 A) and at least 1 B"),
        ("1 or 2 or more A", "at least 1 A"),
        ("0 or 2 A prized", "no A in prizes or exactly 2 A in prizes"),
        ("more than 2 A or <2 B", "at least 3 A or at most 1 B"),
        ("no more than 2 A and no fewer than 1 B", "at most 2 A and at least 1 B"),
        ("up to 2 A and ≥3 B", "at most 2 A and at least 3 B"),
        ("between 2 and 4 A and B", "2 to 4 A and at least 1 B"),
        ("More Than Meets the Eye", "at least 1 More Than Meets the Eye"),
        ("Thorton prized", "at least 1 Thorton in prizes"),
        ("2 Iono are prized or A", "at least 2 Iono in prizes or at least 1 A"),
        (
            "Prized Amalgam or My Prized Pig",
            "at least 1 Prized Amalgam or at least 1 My Prized Pig",
        ),
        ("14558127", "at least 1 14558127"),
        ("14558127 or 2 23434538", "at least 1 14558127 or at least 2 23434538"),
        ("14558127+2511 >= 2", "at least 2 (14558127 + 2511)"),
        ("not 2511 in deck", "not (at least 1 2511 in deck)"),
        ("separate(2511, 14558127)", "separate(at least 1 2511, at least 1 14558127)"),
    ],
)
def test_a_goal_as_players_type_it(typed, read):
    goal = parse_goal(typed)
    assert in_words(goal) == read
    assert our_shape(goal) == lark_shape(GRAMMAR.parse(typed))


def test_a_tag_called_more_is_still_a_tag():
    assert in_words(parse_goal("A or more")) == "at least 1 A or at least 1 more"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Iono not prized", "no copy is prized"),
        ("2 or A", "cannot stand here"),
        ("3+", "too early"),
    ],
)
def test_a_count_that_is_unclear_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_goal(typed)
