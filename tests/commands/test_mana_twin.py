"""`castable` and `mana` against every order of playing and tapping the lands."""

import random
from collections import Counter

import pytest

import deckodds
from twins import lands as twin
from twins.lands import ANY, SPELL

LANDS = ("W", "U", "B", "C", "WU", "UB", "WUB", "Wt", "Ut", "Ct", "WUt", "WBt")
SYMBOLS = ("W", "W", "U", "U", "B", "C", "WU", ANY, ANY, ANY)


def name(card):
    return "Spell" if card == SPELL else f"Land {'x'.join(card)}x"


def flags(deck):
    lands = sorted(set(deck) - {SPELL})
    return {
        "deck": ", ".join(f"{copies} {name(card)}" for card, copies in Counter(deck).items()),
        "makes": {name(land): land.rstrip("t") for land in lands},
        "tapped": [name(land) for land in lands if land.endswith("t")],
        "size": len(deck),
    }


def written(cost):
    return "".join("{1}" if symbol == ANY else f"{{{'/'.join(symbol)}}}" for symbol in cost)


def random_deck(rng, lands, spells, kinds=4):
    return (*rng.choices(rng.sample(LANDS, kinds), k=lands), *[SPELL] * spells)


def random_cost(rng, deck, mana):
    likely = [symbol for symbol in SYMBOLS if set(symbol) & set("".join(deck))]
    return tuple(rng.choices(likely, k=mana))


@pytest.fixture
def game(tmp_path):
    def game(hand, first, each=1):
        (tmp_path / "game.toml").write_text(
            f'format = 1\nname = "Small"\ndeck_size = 8\nopening_hand = {hand}\nmana = "lands"\n'
            f'first_turn_draws = {first}\ndraws_per_turn = {each}\nmulligan = "london"\n'
        )
        return tmp_path / "game.toml"

    return game


@pytest.mark.parametrize("seed", range(30))
def test_one_cost_on_every_turn(seed, game):
    rng = random.Random(seed)
    deck, hand, first = random_deck(rng, 6, 2), rng.randint(1, 3), rng.randint(0, 1)
    cost = random_cost(rng, deck, rng.randint(1, 4))
    result = deckodds.odds(
        **flags(deck), goal=f"castable {written(cost)}", game=game(hand, first), turn="0-4"
    )
    for row in result.tables["by_turn"]:
        sizes = (hand, first, 1, 1, 1)[: row["turn"] + 1]
        assert row["chance"].exact == twin.chance(deck, sizes, lambda *d: twin.castable(cost, *d))
        if row["turn"] and row["chance"].bound is None:
            assert row["chance"].exact == twin.players_chance(deck, sizes, [(row["turn"], cost)])


@pytest.mark.parametrize("seed", range(30))
def test_two_costs_are_marked_wherever_a_player_does_worse(seed, game):
    rng = random.Random(seed)
    deck = random_deck(rng, 6, 2, kinds=3)
    if seed % 2:
        deck = tuple(card.rstrip("t") for card in deck)
    dues = [(turn, random_cost(rng, deck, rng.randint(1, turn))) for turn in (rng.randint(1, 2), 3)]
    goal = " and ".join(f"castable {written(cost)} by turn {turn}" for turn, cost in dues)
    answer = deckodds.odds(**flags(deck), goal=goal, game=game(3, 0)).answer

    def judge(hand, draws):
        return all(twin.castable(cost, hand, draws[:turn]) for turn, cost in dues)

    assert answer.exact == twin.chance(deck, (3, 0, 1, 1), judge)
    player = twin.players_chance(deck, (3, 0, 1, 1), dues)
    assert answer.exact >= player if answer.bound == "upper" else answer.exact == player


def test_hindsight_really_beats_a_player_who_must_choose_a_tapped_land(game):
    deck, cost = ("Wt", "Ut", "W", "U", SPELL), ("W", "U")
    answer = deckodds.odds(**flags(deck), goal="castable WU", game=game(2, 0), turn=2).answer
    assert answer.bound == "upper"
    assert answer.exact > twin.players_chance(deck, (2, 0, 1), [(2, cost)])


def test_two_draws_a_turn_give_an_upper_bound(game):
    deck, cost = ("W", "W", "U", SPELL, SPELL, SPELL), ("W", ANY)
    answer = deckodds.odds(**flags(deck), goal="castable 1W", game=game(1, 0, 2), turn=2).answer
    assert answer.bound == "upper"
    assert answer.exact > twin.chance(deck, (1, 0, 2), lambda *deal: twin.castable(cost, *deal))


@pytest.mark.parametrize("seed", range(4))
def test_as_a_condition_and_with_either_way_to_pay(seed, game):
    deck = ("W", *random_deck(random.Random(seed), 5, 2))
    result = deckodds.odds(
        **flags(deck), goal="castable {2/W}{1}", given="castable 1", game=game(2, 1), turn="1-3"
    )

    def goal(*deal):
        return twin.castable(("W", ANY), *deal) or twin.castable((ANY,) * 3, *deal)

    for row in result.tables["by_turn"]:
        sizes = (2, *[1] * row["turn"])
        given = twin.chance(deck, sizes, lambda *deal: twin.castable((ANY,), *deal))
        assert row["chance"].exact == twin.chance(deck, sizes, goal) / given


@pytest.mark.parametrize("seed", range(8))
def test_mana_and_odds_under_the_lands_policy(seed):
    rng = random.Random(seed)
    lands, commander = rng.randint(5, 9), seed % 3 == 0
    deck = random_deck(rng, lands, 13 - lands, kinds=3)
    cost = random_cost(rng, deck, rng.randint(2, 3))
    asked = {**flags(deck), "game": "commander" if commander else "magic"}
    (row,) = deckodds.mana(**asked, cost=written(cost)).tables["spells"]
    draws = (int(commander), *[1] * (len(cost) - 1))

    def played(judge, pick=max):
        return twin.under_lands_policy(deck, draws, cost, judge, commander, pick)

    def enough(hand, drawn):
        return sum(card != SPELL for cards in (hand, *drawn) for card in cards) >= len(cost)

    low, high = (played(lambda *deal: twin.castable(cost, *deal), pick) for pick in (min, max))
    assert low <= row["on_curve"].exact <= high
    assert row["given_lands"].exact == row["on_curve"].exact / played(enough)
    goal = f"castable {written(cost)}"
    assert (
        deckodds.odds(**asked, goal=goal, turn=len(cost), mulligan="lands").answer
        == row["on_curve"]
    )
