"""The goal parser reads a text as Lark does by docs/goal.lark, the published grammar."""

import random
from pathlib import Path

import pytest
from lark import Lark, Token, UnexpectedInput

from deckodds import InputError
from deckodds.language import syntax
from deckodds.language.goals import parse_goal

GRAMMAR = Lark(
    (Path(__file__).parents[2] / "docs" / "goal.lark").read_text(encoding="utf-8"),
    start="goal",
    parser="lalr",
)
LEADS = ["", "", "", "not", "no", "2", "4x", "1 to 3", "1-3", "at most 2", "at  least 3", "(", "("]
LEADS += ["exactly 1", "2 different", "separate(", "castable"]
CARDS = ["A", "A", '"B, or C"', "Orc Andy", "notch", "To Arms!", "cost:2", "type:x", "{1}{W}"]
ENDS = ["", "", "", ")", ")", ">= 2", "!=1", "in deck", "IN THE PRIZES", "by turn 2"]
JOINTS = ["and", "and", "or", "OR", "+", ","]
UNGRAMMATICAL = ("cannot stand here", "never closed", "ends too early", "needs a card after it")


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
    shapes = [lark_shape(part) for part in (parts[1:] if tree.data == "counted" else parts)]
    if tree.data == "compared" and tree.children[1] == "!=":
        return ["negation", *shapes]
    shown = tree.data in ("negation", "deadline", "separate") or len(shapes) > 1
    return [str(tree.data), *shapes] if shown else shapes[0]


def our_shape(node):
    match node:
        case syntax.Count(cards) | syntax.Union((cards,)):
            return our_shape(cards)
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
        try:
            tree = GRAMMAR.parse(text)
        except UnexpectedInput:
            with pytest.raises(InputError):
                parse_goal(text)
            refused += 1
            continue
        try:
            goal = parse_goal(text)
        except InputError as error:
            # The grammar also lets through what has no meaning, such as a count of goals.
            assert not error.message.endswith(UNGRAMMATICAL), text
        else:
            assert our_shape(goal) == lark_shape(tree), text
            read += 1
    assert min(read, refused) > 300
