"""`tune` against building every small deck and dealing it in every order."""

import random
from functools import cache
from itertools import product

import pytest

import deckodds
from deckodds.commands.tune.counts import Splits
from twins import dealing
from twins.dealing import TinyGame, orders
from twins.goals import Goal, random_deck, random_goal
from twins.mulligans import SETTINGS, Table
from twins.play import Rules
from twins.questions import Question
from twins.tuning import every_deck, fewest

SIZE = 6


def dealt(game, cards, goal, turn, given=None):
    views = [game.view(order[: game.hand], order[game.hand :]) for order in orders(cards)]
    return dealing.chance(views, goal, turn, given)


def check(ask, ranges, chances, rng):
    """The best, the table and the fewest copies are the twin's."""
    chances = {split: chance for split, chance in chances.items() if chance is not None}
    if not chances:
        with pytest.raises(deckodds.InputError, match=r"no count fits|cannot happen"):
            ask(vary=ranges)
        return
    result = ask(vary=ranges)
    assert (result.answer.exact, result.answer.bound) == (max(chances.values()), None)
    if len(ranges) == 1:
        rows = result.tables["by_copies"]
        assert {(row["copies"],): row["chance"].exact for row in rows} == chances
    else:
        rows = result.tables["splits"]
        assert [row["chance"].exact for row in rows] == sorted(chances.values())[::-1][:10]
        assert all(chances[row["vary_1"], row["vary_2"]] == row["chance"].exact for row in rows)
        for row in result.tables["best_by_copies"]:
            with_so_many = [c for split, c in chances.items() if split[1] == row["copies"]]
            assert (row["vary_2"] and row["vary_2"].exact) == max(with_so_many, default=None)
    target = rng.choice(list(chances.values()))
    answer = ask(vary=ranges, chance=target).answer
    assert (answer.quantity, answer.exact, answer.bound) == ("count", fewest(chances, target), None)


@pytest.mark.parametrize("seed", range(60))
def test_random_goals_policies_and_conditions(seed, tmp_path):
    rng = random.Random(seed)
    deck = random_deck(rng, SIZE, kinds=3)
    kind = rng.choice(sorted(SETTINGS)) if seed % 3 == 1 else None
    game = TinyGame(2, 1, 1, rules=SETTINGS[kind] if kind else "")
    turn = rng.randint(0, 1)
    for _ in range(50):
        goal = random_goal(rng, deck, turns=[0, 1], zones=["deck"] * (seed % 2), depth=1)
        if 0 < dealt(game, deck.cards, goal, turn) < 1:
            break
    given = random_goal(rng, deck, depth=0) if seed % 3 == 2 else None
    *varied, spare = rng.sample(deck.names, len(deck.names))
    ranges = {name: range(rng.randint(0, 2), rng.randint(3, 7)) for name in varied}
    options = {"game": game.save(tmp_path, SIZE), "turn": turn, "against": spare, **deck.options}
    options |= {"mulligan": "best"} if kind else {"given": given and given.text}

    def chance(cards):
        if not kind:
            return dealt(game, cards, goal, turn, given)
        judge = cache(lambda hand, rest: goal.met(game.view(hand, rest), turn))
        table = Table(kind, cards, game.hand, judge)
        return table.chance(table.anything)

    chances = {split: chance(c) for split, c in every_deck(deck.cards, ranges, spare).items()}
    check(
        lambda **more: deckodds.tune(deck.text, goal.text, **options, **more), ranges, chances, rng
    )


COMBO = Goal("A and B", lambda view, now: {"A", "B"} <= set(view(now)["hand"]))


def test_other_is_blanks_and_every_card_that_the_goal_ignores():
    game, ranges = TinyGame(3, 0, 0), {"A": range(7), "B": range(1, 3)}
    decks = every_deck("ABCCD.", ranges, ".CD")
    chances = {split: dealt(game, cards, COMBO, 0) for split, cards in decks.items()}

    def ask(**more):
        return deckodds.tune("1 A, 1 B, 2 C, 1 D", COMBO.text, size=6, seen=3, **more)

    check(ask, ranges, chances, random.Random(0))


def test_a_card_that_draws_is_worth_what_the_twin_plays(tmp_path):
    game, ranges = TinyGame(2, 1, 1, rules='mana = "turn"'), {"D": range(5)}

    def chance(cards):
        rules = Rules("turn", first_draw=1)
        return Question(cards, COMBO.text, {"D": "cost 1, draw 2"}, 1, rules, hand=2).by_twin()

    def ask(**more):
        options = {"game": game.save(tmp_path, 6), "turn": 1, "effect": "D: cost 1, draw 2"}
        return deckodds.tune("1 A, 1 B", COMBO.text, **options, **more)

    chances = {split: chance(cards) for split, cards in every_deck("AB....", ranges, ".").items()}
    assert chances[0,] < chances[1,] < chances[2,]
    check(ask, ranges, chances, random.Random(0))


@pytest.mark.parametrize("seed", range(8))
def test_shared_slots_and_sizes(seed):
    rng = random.Random(seed)
    game, slots = TinyGame(3, 0, 0), rng.randint(2, 5)
    ranges = {"A": range(rng.randint(0, 1), 4), "B": range(rng.randint(0, 1), 4)}

    def chance(a, b, size=6):
        return dealt(game, "".join(sorted(("A" * a + "B" * b).ljust(size, "."))), COMBO, 0)

    def ask(**more):
        return deckodds.tune("1 A, 1 B", COMBO.text, size=6, seen=3, **more).tables["splits"]

    found = {(r["vary_1"], r["vary_2"]): r["chance"].exact for r in ask(vary=ranges, slots=slots)}
    assert found == {s: chance(*s) for s in product(*ranges.values()) if sum(s) == slots}
    sizes = range(3, 5) if seed % 2 else range(6, 8)
    rows = ask(vary={"A": ranges["A"], "size": sizes})
    assert {(row["vary_1"], row["size"]): row["chance"].exact for row in rows} == {
        (a, size): chance(a, 1, size) for a in ranges["A"] for size in sizes if a + 1 <= size
    }


@pytest.mark.parametrize("seed", range(15))
def test_one_more_and_one_fewer(seed):
    rng = random.Random(seed)
    deck, game = random_deck(rng, SIZE), TinyGame(3, 0, 0)
    goal, spare = random_goal(rng, deck, depth=1), deck.names[0]
    result = deckodds.tune(deck.text, goal.text, seen=3, against=spare, **deck.options)
    now = dealt(game, deck.cards, goal, 0)
    rows = {row["card"]: row for row in result.tables["by_card"]}
    found = [now]
    for name in sorted(set(deck.cards) - {spare}):
        for key, out, into in (("one_more", spare, name), ("one_fewer", name, spare)):
            found.append(dealt(game, "".join(sorted(deck.cards.replace(out, into, 1))), goal, 0))
            # Cards that the goal ignores share a row, which is left out if `spare` is one of them.
            row = rows.get(name) or rows.get("other")
            assert (row[key].exact if row else 0) == found[-1] - now
    assert result.answer.exact == max(found)


@pytest.mark.parametrize("seed", range(40))
def test_splits_are_the_product_that_fits(seed):
    rng = random.Random(seed)
    ranges = tuple(range(rng.randint(0, 2), rng.randint(3, 7)) for _ in range(rng.randint(1, 4)))
    room = rng.randint(0, 12)
    splits = Splits(ranges, room, rng.choice([0, room]))
    fitting = [split for split in product(*ranges) if splits.least <= sum(split) <= room]
    assert (splits.size(), list(splits.every())) == (len(fitting), fitting)
    assert not fitting or splits.at_random(rng) in fitting
