"""Effects against a twin that plays physical cards."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations

import pytest

import deckodds
from twins.dealing import TinyGame, orders, with_sure_basic
from twins.effects import Game, Spell, shuffles
from twins.goals import Goal, TinyDeck, random_goal, random_set
from twins.mulligans import SETTINGS, mean, picks, without

VERBS = [
    "draw",
    "scry",
    "exile",
    "discard",
    "search",
    "discard rest",
    "bottom rest",
    "shuffle rest",
]
MANA = {
    "none": 'mana = "none"',
    "turn": 'mana = "turn"\nmax_mana = 2\ncoin = true',
    "lands": 'mana = "lands"',
}


def random_step(rng, deck, verb):
    n = rng.randint(1, 2)
    text, names = random_set(rng, deck)
    if verb == "search":
        return f"search {text}", ("search", names)
    if not verb.endswith("rest"):
        return f"{verb} {n}", (verb, n)
    among = rng.random() < 0.3
    return (
        f"look {n + 1}, take {(take := rng.randint(1, n))} {text * among}, {verb}",
        ("look", n + 1, take, names if among else None, verb.split()[0]),
    )


def random_spell(rng, deck, card, verb):
    verbs = [verb, *rng.sample(VERBS, rng.randint(0, 1))]
    verbs += ["draw"] * (verb in ("scry", "exile", "discard"))
    rng.shuffle(verbs)
    texts, steps = zip(*(random_step(rng, deck, verb) for verb in verbs), strict=True)
    cost, once = rng.randint(0, 2), rng.choice([None, None, card, "pots"])
    limit = {None: "", card: "once per turn, ", "pots": "once per turn as pots, "}[once]
    return f"{card}: cost {cost}, {limit}{', '.join(texts)}", Spell(cost, once, steps)


class Case:
    def __init__(self, verb, seed, folder, mulligan=""):
        self.rng = rng = random.Random(f"{verb} {seed} {mulligan}")
        cards = "ABXY" + "".join(rng.choices("ABX.", k=2 if mulligan or seed < 6 else 3))
        tags = {"red": rng.sample("ABXY", 2), "blue": rng.sample("AB", 1), "land": ["B"]}
        self.deck = deck = TinyDeck(cards, {name: rng.randint(1, 2) for name in "ABXY"}, tags)
        mana = rng.choice(list(MANA))
        prizes = 0 if mulligan else rng.choice([0, 0, 1, 2])
        self.sure_basic = rng.choice([None, "redraw", "swap"]) if prizes else None
        if self.sure_basic:
            mulligan = f'mulligan = "forced"\nsure_basic = "{self.sure_basic}"'
            tags["basic"] = ["A"]
        self.rules = TinyGame(2, rng.randint(0, 1), 1, prizes, 0, f"{MANA[mana]}\n{mulligan}")
        texts, spells = zip(
            random_spell(rng, deck, "X", verb),
            random_spell(rng, deck, "Y", rng.choice(VERBS)),
            strict=True,
        )
        hidden = prizes or "exile" in str(texts)
        zones = ["deck", "prizes"][: 1 + (prizes > 0 and "exile" not in str(texts))] * (
            seed % 3 == 0
        )
        row = rng.randint(1, 2)
        turns = [] if hidden and zones else [0, 1, 2]
        second = rng.random() < 0.5
        self.options = {"game": self.rules.save(folder, len(cards)), "turn": row, **deck.options}
        if second:
            # The second player draws as the first does, and has the Coin.
            with self.options["game"].open("a") as file:
                file.write(f"\nfirst_turn_draws_second = {self.rules.first}")
        # Most random goals are out of the effects' reach, which would test nothing.
        for _ in range(6):
            self.goal = random_goal(
                rng, deck, turns=turns, zones=zones, depth=1, rising=seed % 3 == 1
            )
            if self.ask().answer != self.ask(effect=texts, second=second).answer:
                break
        self.options |= {"effect": texts, "second": second}
        self.game = Game(
            self.rules,
            dict(zip("XY", spells, strict=True)),
            self.goal,
            row,
            2 if "by turn 2" in self.goal.text else row,
            (lambda turn: min(turn, 2)) if mana == "turn" else None,
            "B" * (mana == "lands"),
            second and mana == "turn",
        )

    def ask(self, **more):
        return deckodds.odds(self.deck.text, self.goal.text, **self.options, **more)

    def dealt(self):
        deals = [(order[:2], order[2:]) for order in orders(self.deck.cards)]
        if self.sure_basic:
            shuffled = orders(self.deck.cards)
            deals = [d for o in shuffled for d in with_sure_basic(self.sure_basic, o, 2, {"A"})]
        by_hand = defaultdict(Counter)
        for hand, deck in deals:
            by_hand["".join(sorted(hand))][deck] += Fraction(1, len(deals))
        return sum(self.game.start(hand, decks) for hand, decks in by_hand.items())


def evenly(decks):
    return {deck: Fraction(1, len(decks)) for deck in decks}


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize("seed", range(7))
def test_every_step(verb, seed, tmp_path):
    case = Case(verb, seed, tmp_path)
    exact = case.ask().answer.exact
    assert exact == case.dealt(), (case.deck, case.goal.text, case.options)
    ruled = case.ask(simulate=400, seed=seed).answer
    assert ruled.bound == "lower" or "by turn 0" in case.goal.text
    assert ruled.value <= exact + 1.5 * (ruled.high - ruled.low)


@pytest.mark.parametrize("kind", ["swap", "bottom two", "london", "vancouver"])
@pytest.mark.parametrize("verb", VERBS)
def test_with_the_best_mulligan(kind, verb, tmp_path):
    case = Case(verb, 1, tmp_path, SETTINGS[kind])
    cards, start = "".join(sorted(case.deck.cards)), case.game.start

    def hands(size):
        return Counter(map("".join, combinations(cards, size)))

    def swapped(hand, back):
        rest = without(cards, hand)

        def refilled(new):
            left = without(rest, new)
            lows = [deck + low for deck in shuffles(left) for low in shuffles(back)]
            return start(
                without(hand, back) + new, evenly(shuffles(left + back) if kind == "swap" else lows)
            )

        return weighted(Counter(map("".join, combinations(rest, len(back)))), refilled)

    def weighted(counts, value):
        return Fraction(sum(n * value(item) for item, n in counts.items()), counts.total())

    def short(hand):
        rest = without(cards, hand)
        if kind == "london":
            return max(
                start(without(hand, back), evenly([deck + back for deck in shuffles(rest)]))
                for back in set(hand)
            )
        return mean(
            max(
                start(hand, evenly([top + deck for deck in shuffles(without(rest, top))])),
                start(hand, evenly([deck + top for deck in shuffles(without(rest, top))])),
            )
            for top in rest
        )

    if kind in ("swap", "bottom two"):
        best = weighted(hands(2), lambda h: max(swapped(h, back) for back in picks(h, range(3))))
    else:
        again = weighted(hands(2 if kind == "london" else 1), short)
        best = weighted(
            hands(2), lambda h: max(again, start(h, evenly(shuffles(without(cards, h)))))
        )
    assert case.ask(mulligan="best").answer.exact == best


def test_no_choice_uses_the_hidden_order():
    """One card is drawn, off the top or from under it. Choosing blind gives 1/4; peeking, 1/2."""
    effects = ["Top: once per turn as pick, draw 1", "Next: once per turn as pick, exile 1, draw 1"]
    found = deckodds.odds(
        "1 Key, 1 Top, 1 Next", "Key", size=6, hand="Top, Next", draws=0, effect=effects
    )
    assert found.answer.exact == Fraction(1, 4)
    spells = {
        "T": Spell(0, "pick", (("draw", 1),)),
        "N": Spell(0, "pick", (("exile", 1), ("draw", 1))),
    }
    goal = Goal("Key", lambda view, now: "K" in view(now)["hand"])
    game = Game(TinyGame(2, 0, 0), spells, goal, 1, 1)
    assert game.start("TN", evenly(orders("K..."))) == Fraction(1, 4)
    assert mean(game.start("TN", evenly([deck])) for deck in orders("K...")) == Fraction(1, 2)


@pytest.mark.parametrize("hand", ["X.", "XX", "XY", "YA"])
@pytest.mark.parametrize(
    ("text", "spell"),
    [
        ("draw 1", Spell(0, None, (("draw", 1),))),
        ("once per turn, draw 2", Spell(0, "X", (("draw", 2),))),
        ("look 3, take 2, bottom rest", Spell(0, None, (("look", 3, 2, None, "bottom"),))),
    ],
)
@pytest.mark.parametrize("needs", ["AAB", "ABXX", "AB"])
def test_a_goal_at_the_edge_of_what_effects_can_reach(hand, text, spell, needs):
    deck = "AABXY."
    listed = ", ".join(f"1 {card}" for card in (hand + deck).replace(".", ""))
    goal = " and ".join(f"{needs.count(card)} {card}" for card in sorted(set(needs)))
    found = deckodds.odds(
        listed,
        goal,
        size=8,
        hand=[card.replace(".", "other") for card in hand],
        draws=0,
        effect=[f"X: {text}", "Y: search A + X"],
    )
    met = Goal(goal, lambda view, now: not Counter(needs) - Counter(view(now)["hand"]))
    spells = {"X": spell, "Y": Spell(0, None, (("search", "AX"),))}
    game = Game(TinyGame(2, 0, 0), spells, met, 1, 1)
    assert found.answer.exact == game.start(hand, evenly(orders(deck)))
