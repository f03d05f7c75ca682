"""Effects against the twin of play, with goals of every shape, a sure Basic, and each mulligan."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations

import pytest

import deckodds
from twins.dealing import TinyGame, orders, with_sure_basic
from twins.goals import TinyDeck, random_goal, random_set
from twins.mulligans import SETTINGS, mean, picks, without
from twins.play import Game, Rules
from twins.shuffled import shuffles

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


class AnyGoal(Game):
    """A game whose goal is a judge of the zones, and not a text."""

    def __init__(self, rules, texts, lands, goal, row):
        super().__init__(rules, texts, {"land": lands}, "", row)
        self.goal = goal
        self.due = {row, *(turn for turn in range(3) if f"by turn {turn}" in goal.text)}

    def is_met(self, past):
        return self.goal.met(lambda turn: dict(dict(past)[turn]), self.row)


def random_step(rng, deck, verb):
    """As deckodds is told it, and with its set written out for the twin."""
    n = rng.randint(1, 2)
    text, names = random_set(rng, deck)
    sets = text, " + ".join(sorted(names)) or "Z"
    if verb == "search":
        return [f"search {cards}" for cards in sets]
    if not verb.endswith("rest"):
        return [f"{verb} {n}"] * 2
    among, take = rng.random() < 0.3, rng.randint(1, n)
    return [f"look {n + 1}, take {take}{f' {cards}' * among}, {verb}" for cards in sets]


def random_spell(rng, deck, card, verb):
    verbs = [verb, *rng.sample(VERBS, rng.randint(0, 1))]
    verbs += ["draw"] * (verb in ("scry", "exile", "discard"))
    rng.shuffle(verbs)
    ours, twins = zip(*(random_step(rng, deck, verb) for verb in verbs), strict=True)
    cost = f"cost {rng.randint(0, 2)}, "
    cost += rng.choice(["", "", "once per turn, ", "once per turn as pots, "])
    return f"{card}: {cost}{', '.join(ours)}", cost + ", ".join(twins)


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
        spells = dict(zip("XY", spells, strict=True))
        if mana == "lands":
            spells["B"] = "when played, makes {C}"
        rules = Rules(mana, self.rules.first, 2, second, prizes)
        self.game = AnyGoal(rules, spells, "B", self.goal, row)

    def ask(self, **more):
        return deckodds.odds(self.deck.text, self.goal.text, **self.options, **more)

    def dealt(self):
        deals = [(order[:2], order[2:]) for order in orders(self.deck.cards)]
        if self.sure_basic:
            shuffled = orders(self.deck.cards)
            deals = [d for o in shuffled for d in with_sure_basic(self.sure_basic, o, 2, {"A"})]
        by_hand = defaultdict(list)
        for hand, deck in deals:
            by_hand["".join(sorted(hand))].append(deck)
        met = sum(len(decks) * self.game.start(hand, decks) for hand, decks in by_hand.items())
        return Fraction(met, len(deals))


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
                without(hand, back) + new, shuffles(left + back) if kind == "swap" else lows
            )

        return weighted(Counter(map("".join, combinations(rest, len(back)))), refilled)

    def weighted(counts, value):
        return Fraction(sum(n * value(item) for item, n in counts.items()), counts.total())

    def short(hand):
        rest = without(cards, hand)
        if kind == "london":
            return max(
                start(without(hand, back), [deck + back for deck in shuffles(rest)])
                for back in set(hand)
            )
        return mean(
            max(
                start(hand, [top + deck for deck in shuffles(without(rest, top))]),
                start(hand, [deck + top for deck in shuffles(without(rest, top))]),
            )
            for top in rest
        )

    if kind in ("swap", "bottom two"):
        best = weighted(hands(2), lambda h: max(swapped(h, back) for back in picks(h, range(3))))
    else:
        again = weighted(hands(2 if kind == "london" else 1), short)
        best = weighted(hands(2), lambda h: max(again, start(h, shuffles(without(cards, h)))))
    assert case.ask(mulligan="best").answer.exact == best


def test_no_choice_uses_the_hidden_order():
    """One card is drawn, off the top or from under it. Choosing blind gives 1/4; peeking, 1/2."""
    effects = ["Top: once per turn as pick, draw 1", "Next: once per turn as pick, exile 1, draw 1"]
    found = deckodds.odds(
        "1 Key, 1 Top, 1 Next", "Key", size=6, hand="Top, Next", draws=0, effect=effects
    )
    assert found.answer.exact == Fraction(1, 4)
    texts = {"T": effects[0][5:], "N": effects[1][6:]}
    game = Game(Rules("none"), texts, {}, "K", 1)
    assert game.start("TN", orders("K...")) == Fraction(1, 4)
    assert mean(game.start("TN", [deck]) for deck in orders("K...")) == Fraction(1, 2)


@pytest.mark.parametrize("hand", ["X.", "XX", "XY", "YA"])
@pytest.mark.parametrize("text", ["draw 1", "once per turn, draw 2", "look 3, take 2, bottom rest"])
@pytest.mark.parametrize("needs", ["AAB", "ABXX", "AB"])
def test_a_goal_at_the_edge_of_what_effects_can_reach(hand, text, needs):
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
    game = Game(Rules("none"), {"X": text, "Y": "search A + X"}, {}, goal, 1)
    assert found.answer.exact == game.start(hand, orders(deck))
