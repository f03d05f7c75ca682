"""The counting engine against a twin that deals physical cards."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

import deckodds
from twins.algebra import evaluate
from twins.dealing import TinyGame, by_cards, chance, orders, with_sure_basic
from twins.goals import random_count, random_deck, random_goal


def assert_rows(expected, *args, **options):
    if expected[-1] is None:
        with pytest.raises(deckodds.InputError, match="cannot happen"):
            deckodds.odds(*args, **options)
        return
    table = next(iter(deckodds.odds(*args, **options).tables.values()))
    assert [row["chance"] and row["chance"].exact for row in table] == expected, (args, options)


def maybe_given(rng, deck, **kinds):
    return random_goal(rng, deck, depth=1, **kinds) if rng.random() < 0.3 else None


@pytest.mark.parametrize("seed", range(120))
def test_by_cards_seen(seed):
    rng = random.Random(seed)
    deck = random_deck(rng, 6)
    goal, given = random_goal(rng, deck, zones=["deck"]), maybe_given(rng, deck, zones=["deck"])
    views = [by_cards("", order) for order in orders(deck.cards)]
    expected = [chance(views, goal, seen, given) for seen in range(6)]
    assert_rows(
        expected, deck.text, goal.text, seen="0-5", given=given and given.text, **deck.options
    )


@pytest.mark.parametrize("seed", range(150))
def test_by_turn_with_deadlines_prizes_and_a_sure_basic(seed, tmp_path):
    rng = random.Random(seed)
    deck = random_deck(rng, 7, kinds=3)
    method = rng.choice([None, None, None, "redraw", "first", "swap"])
    rules = f'mulligan = "forced"\nsure_basic = "{method}"' if method else ""
    hand, first, each = rng.randint(1, 3), rng.randint(0, 1), rng.randint(1, 2)
    game = TinyGame(hand, first, each, rng.choice([0, 0, 2]), rng.choice([0, 0, 1]), rules)
    turns = game.turns(7)
    kinds = {"turns": turns, "zones": ["deck", "prizes"] if game.prizes else ["deck"]}
    goal, given = random_goal(rng, deck, **kinds), maybe_given(rng, deck, **kinds)
    deck.tags["basic"] = rng.sample(deck.names, rng.randint(1, 2))
    deals = [(order[:hand], order[hand:]) for order in orders(deck.cards)]
    if method:
        basics = set(deck.tags["basic"])
        deals = [d for o in orders(deck.cards) for d in with_sure_basic(method, o, hand, basics)]
    views = [game.view(*deal) for deal in deals]
    assert_rows(
        [chance(views, goal, turn, given) for turn in turns],
        deck.text,
        goal.text,
        game=game.save(tmp_path, 7),
        turn=range(len(turns)),
        given=given and given.text,
        **deck.options,
    )


@pytest.mark.parametrize("seed", range(80))
def test_mid_game(seed):
    rng = random.Random(seed)
    deck = random_deck(rng, 9)
    goal, given = random_goal(rng, deck, zones=["deck"]), maybe_given(rng, deck)
    cards, known = rng.sample(deck.cards, 9), {}
    for place in ("hand", "gone", "on_top", "on_bottom"):
        known[place] = "".join(cards.pop() for _ in range(rng.randint(len(cards) > 7, 2)))
    views = [
        by_cards(known["hand"], known["on_top"] + order + known["on_bottom"])
        for order in orders("".join(cards))
    ]
    left = 9 - len(known["hand"] + known["gone"])
    lists = {place: [c.replace(".", "other") for c in cards] for place, cards in known.items()}
    assert_rows(
        [chance(views, goal, drawn, given) for drawn in range(left + 1)],
        deck.text,
        goal.text,
        draws=f"0-{left}",
        given=given and given.text,
        **lists,
        **deck.options,
    )


@pytest.mark.parametrize("seed", range(40))
def test_waiting_figures(seed):
    rng = random.Random(seed)
    deck = random_deck(rng, 6)
    goal = random_goal(rng, deck, rising=True)
    views = [by_cards("", order) for order in orders(deck.cards)]
    figures = deckodds.odds(deck.text, goal.text, seen=2, **deck.options).figures
    if not goal.met(views[0], 6) or goal.met(views[0], 0):
        assert "mean_cards" not in figures or figures["mean_cards"].exact == 0
        return
    needed = sorted(next(n for n in range(7) if goal.met(view, n)) for view in views)
    assert figures["mean_cards"].exact == Fraction(sum(needed), len(needed))
    assert figures["median_seen"].exact == needed[(len(needed) + 1) // 2 - 1]
    assert figures["p90_seen"].exact == needed[-(-9 * len(needed) // 10) - 1]


@pytest.mark.parametrize("zone", ["hand", "deck"])
@pytest.mark.parametrize("different", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_distribution_of_a_count(seed, different, zone):
    rng = random.Random(seed)
    deck, seen = random_deck(rng, 6), rng.randint(0, 6)
    goal = f"1 {'different ' * different}red{' in deck' * (zone == 'deck')}"
    found = Counter()
    for order in orders(deck.cards):
        cards = [card for card in by_cards("", order)(seen)[zone] if card in deck.tags["red"]]
        found[len(set(cards) if different else cards)] += Fraction(1, len(orders(deck.cards)))
    table = deckodds.odds(deck.text, goal, seen=seen, **deck.options).tables["count"]
    assert {row["count"]: row["chance"].exact for row in table} == found
    for row in table:
        assert row["at_least"].exact == sum(p for n, p in found.items() if n >= row["count"])
        assert row["at_most"].exact == sum(p for n, p in found.items() if n <= row["count"])


@pytest.mark.parametrize("seed", range(30))
def test_many_combo_lines_alone_and_inside_an_and(seed):
    rng = random.Random(seed)
    deck = random_deck(rng, 11, kinds=7)
    lines = [[random_count(rng, deck, (), seed % 2) for _ in range(3)] for _ in range(8)]
    extra = random_count(rng, deck, ())
    combos = " or ".join(" and ".join(part.text for part in line) for line in lines)
    views = [by_cards("".join(hand), "") for hand in combinations(deck.cards, 4)]
    hits = [v for v in views if any(all(part.met(v, 0) for part in line) for line in lines)]
    for text, met in (
        (combos, len(hits)),
        (f"({combos}) and {extra.text}", sum(extra.met(view, 0) for view in hits)),
    ):
        assert_rows([Fraction(met, comb(11, 4))], deck.text, text, seen=4, **deck.options)


@pytest.mark.parametrize("seed", range(40))
def test_with_no_budget_for_more_cards_than_are_asked_about(seed, tmp_path, monkeypatch):
    monkeypatch.setattr("deckodds.draws.count.by_cards_seen.WHOLE_SHARE", 0)
    test_many_combo_lines_alone_and_inside_an_and(seed)
    test_by_turn_with_deadlines_prizes_and_a_sure_basic(seed, tmp_path)


def test_many_lines_that_share_few_cards():
    """Two cards meet the goal just if they are one of its lines."""
    rng = random.Random(1)
    lines = {frozenset(rng.sample(range(300), 2)) for _ in range(200)}
    goal = " or ".join(" and ".join(f"c{n}" for n in line) for line in lines)
    result = deckodds.odds(", ".join(f"2 c{n}" for n in range(300)), goal, seen=2, budget=0.2)
    assert result.answer.exact == Fraction(4 * len(lines), comb(600, 2))
    assert not result.warnings


def test_a_goal_too_hard_for_every_hand_size_is_still_exact_for_a_small_hand():
    rng = random.Random(1)
    lines = {frozenset(rng.sample(range(40), 3)) for _ in range(150)}
    goal = " or ".join(" and ".join(f"c{n}" for n in line) for line in lines)
    result = deckodds.odds(", ".join(f"1 c{n}" for n in range(40)), goal, seen=3, budget=0.05)
    assert result.answer.exact == Fraction(len(lines), comb(40, 3))
    assert "mean_cards" not in result.figures
    assert "left out" in result.warnings[0]


@pytest.mark.parametrize("seed", range(20))
def test_the_closed_form_gives_every_row(seed):
    rng = random.Random(seed)
    deck = random_deck(rng, 6)
    goal = random_goal(rng, deck, zones=["deck"])
    note = deckodds.odds(deck.text, goal.text, seen=1, formula=True, **deck.options).notes[
        "formula"
    ]
    views = [by_cards("", order) for order in orders(deck.cards)]
    for seen in range(7):
        assert evaluate(note.text, x=seen) == chance(views, goal, seen)
