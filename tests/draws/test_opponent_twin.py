"""`opponent` against a twin that acts the opponent out with physical cards."""

import random
import re
from fractions import Fraction
from itertools import combinations

import pytest

import deckodds
from twins.dealing import TinyGame
from twins.goals import TinyDeck, random_deck, random_goal
from twins.mulligans import SETTINGS, without
from twins.opponent import Opponent, by_rates, evenly

HAND = 3
GAMES = 4
RATES = [Fraction(n, 10) for n in (0, 3, 5, 5, 8, 9, 10)]
SWAPS = {"swap": 3, "swap one": 1, "bottom two": 2}
WHOLE = ("redraw", "bottom all", "london", "london free", "paris", "vancouver")
BASICS = ("redraw", "first", "swap")


def judge(goal):
    return lambda hand: goal.met(lambda _: {"hand": hand}, 0)


def cards_in(text, deck):
    found = set(re.findall(r"\b[A-G]\b", text))
    for tag in re.findall("red|blue", text):
        found |= set(deck.tags[tag])
    for low, high in re.findall(r"cost:(\d)-(\d)", text):
        found |= {name for name in deck.names if int(low) <= deck.costs[name] <= int(high)}
    return found


class Match:
    """A random game that the twin plays, while the flags that describe it are written down."""

    def __init__(self, seed, folder, rules="", *, ranked=False, size=7, goal=None):
        self.rng = rng = random.Random(seed)
        self.deck = random_deck(rng, size)
        self.game = TinyGame(HAND, rng.randint(0, 1), 1, int(rng.random() < 0.2), 0, rules)
        self.flags = {"game": self.game.save(folder, size), **self.deck.options}
        self.flags |= {"played": [], "discarded": [], "passed": [], "effect": []}
        self.text, self.wins, self.pieces = None, lambda hand: True, set()
        if goal:
            self.text, self.wins = goal
        elif not ranked:
            self.text, self.wins = self.some_goal()
        if self.text:
            self.pieces = cards_in(self.text, self.deck)
            self.flags["play_style"] = rng.choice(["holding", "random"])
        self.twin = Opponent(self.deck.cards, self.wins)
        self.effects = {}

    def some_goal(self):
        """Most random goals are sure or hopeless, which would test nothing."""
        for _ in range(50):
            goal = random_goal(self.rng, self.deck, depth=1, rising=self.rng.random() < 0.6)
            if len({judge(goal)("".join(h)) for h in combinations(self.deck.cards, HAND)}) == 2:
                break
        return goal.text, judge(goal)

    def swap(self, kind):
        rng = self.rng
        other = rng.choice(RATES[:-1])
        given = {name: rng.choice(RATES) for name in self.deck.names if rng.random() < 0.7}
        rates = dict.fromkeys(self.deck.cards, other) | dict.fromkeys(self.pieces, 1) | given
        tossed = rng.randint(0, SWAPS[kind])
        self.flags |= {"tossed": tossed, "keeps_other": other}
        self.flags["keeps"] = ", ".join(f"{name}={rate}" for name, rate in given.items())
        self.twin.draw(HAND)
        self.twin.toss(tossed, by_rates(rates, SWAPS[kind]), to_bottom="bottom" in kind)

    def whole_hands(self, kind, back):
        """`back(hand, n)` lists what may be put back, with chances."""
        text, good = self.some_goal()
        taken = self.rng.randint(0, 1 if kind in ("redraw", "bottom all") else 2)
        self.flags |= {"mulligan": f"keep if {text}", "mulligans_taken": taken}
        if kind == "bottom all":
            self.twin.draw(HAND)
            self.twin.toss(HAND * taken, lambda h: [("" if good(h) else h, 1)], to_bottom=True)
            return
        shorts = {"redraw": [0, 0], "london free": [0, 0, 1, 2]}.get(kind, [0, 1, 2])
        for number, short in enumerate(shorts[: taken + 1]):
            going = short * ("london" in kind)
            self.twin.draw(HAND - short + going)
            last = number == len(shorts) - 1

            def choose(hand, going=going, last=last):
                return back(hand, going) if good(hand) or last else [(None, 1)]

            if number < taken:
                self.twin.give_up(choose)
        self.twin.toss(going, choose, to_bottom=True, replace=False)
        if kind == "vancouver" and taken:
            self.twin.scry(1, stays=self.pieces)

    def play_on(self, kinds, turns=2):
        """Each turn they may do any of these things, in the order that the flags assume."""
        self.twin.exile(self.game.prizes)
        self.flags["turn"] = last = self.rng.randint(1, turns)
        for turn in range(1, last + 1):
            self.twin.draw(self.game.draws(turn) - self.game.draws(turn - 1))
            for kind in kinds:
                if self.twin.worlds and self.rng.random() < 0.6:
                    dated = turn < last or self.rng.random() < 0.5
                    getattr(self, kind)(f" on turn {turn}" * dated)

    def held(self, most):
        """Copies of a card that they may hold, and how a flag writes them."""
        hand = self.rng.choice(list(self.twin.worlds)).hand
        card = self.rng.choice(hand) if hand else ""
        cards = card * self.rng.randint(1, min(most, hand.count(card)))
        return cards, f"{len(cards)} {card.replace('.', 'other')}"

    def leaves(self, cards):
        if self.flags.get("play_style") != "holding":
            self.twin.lose(cards)
        elif cards[0] in self.pieces:
            self.twin.play_piece(cards)
        else:
            self.twin.lose(cards, set(self.deck.cards) - self.pieces)

    def play(self, when):
        cards, text = self.held(2)
        if cards and self.effects.setdefault(cards[0]) is None:
            self.flags["played"].append(text + when)
            self.leaves(cards)

    def discard(self, when):
        cards, text = self.held(2)
        if cards:
            self.flags["discarded"].append(text + when)
            self.twin.lose(cards)

    def pass_up(self, when):
        (text, holds), rate = self.some_goal(), self.rng.choice(RATES)
        self.flags["passed"].append(f"({text}){when}: {rate}")
        self.twin.pass_up(holds, rate)

    def dig(self, when):
        (card, text), twin, red = self.held(1), self.twin, set(self.deck.tags["red"])
        if card in ("", ".") or card in self.effects:
            return
        steps = {
            "draw 1": lambda: twin.draw(1),
            "exile 1": lambda: twin.exile(1),
            "scry 2": lambda: twin.scry(2),
            "search red": lambda: twin.search(red),
            "look 2, take 1, discard rest": lambda: twin.look(2, 1, None, "discard"),
            "look 2, take 1 red, bottom rest": lambda: twin.look(2, 1, red, "bottom"),
            "look 3, take 2, shuffle rest": lambda: twin.look(3, 2, None, "shuffle"),
        }
        self.effects[card] = chosen = self.rng.sample(sorted(steps), self.rng.choice([1, 1, 2]))
        self.flags["effect"].append(f"{card}: {', '.join(chosen)}")
        self.flags["played"].append(text + when)
        self.leaves(card)
        for step in chosen:
            steps[step]()

    def agrees(self):
        """Whether there was a chance to compare that is neither 0 nor 1."""
        twin, asked = self.twin, (self.deck.text, self.text, self.flags)
        try:
            result = deckodds.opponent(self.deck.text, self.text, **self.flags)
        except deckodds.InputError as error:
            if "may run out" not in error.message:
                assert "cannot happen" in error.message and not twin.worlds, (error, asked)
            return False
        if self.text is None:
            for row in result.tables["by_card"]:
                card = row["card"]
                assert row["chance"].exact == twin.chance(lambda h, c=card: c in h), asked
        else:
            assert result.answer.exact == twin.chance(), asked
            if "next_draw" in result.figures:
                twin.draw(1)
                assert result.figures["next_draw"].exact == twin.chance(), asked
        return 0 < result.answer.exact < 1


def seeds(agreed):
    """Refused, impossible and sure games prove little: go on until enough others have agreed."""
    for seed in range(20 * GAMES):
        if sum(agreed) == GAMES:
            return
        yield seed
    pytest.fail("too few games had a chance to compare")


ALL = ("play", "dig", "play", "discard", "pass_up")


@pytest.mark.parametrize("ranked", [False, True])
@pytest.mark.parametrize("kinds", [("play", "play"), ("discard",), ("pass_up",), ("dig",), ALL])
def test_with_no_mulligan(kinds, ranked, tmp_path):
    agreed = []
    for seed in seeds(agreed):
        match = Match(f"{kinds} {ranked} {seed}", tmp_path, ranked=ranked)
        match.twin.draw(HAND)
        match.play_on(kinds)
        agreed.append(match.agrees())


@pytest.mark.parametrize("ranked", [False, True])
@pytest.mark.parametrize("kinds", [(), ("play", "discard"), ALL])
@pytest.mark.parametrize("kind", SWAPS)
def test_cards_tossed(kind, kinds, ranked, tmp_path):
    agreed = []
    for seed in seeds(agreed):
        match = Match(f"{kind} {kinds} {seed}", tmp_path, SETTINGS[kind], ranked=ranked)
        match.swap(kind)
        match.play_on(kinds)
        agreed.append(match.agrees())


def both(hand):
    return "A" in hand and "B" in hand


def spares(hand, going):
    """Cards that "A and B" does not want, at random; then the piece held most, or else B."""
    others = without(hand, "AB" * HAND)
    if going <= len(others):
        return evenly(map("".join, combinations(others, going)))
    while len(others) < going:
        others += max("BA", key=without(hand, others).count)
    return [(others, 1)]


@pytest.mark.parametrize("kinds", [("play", "pass_up"), ALL])
@pytest.mark.parametrize("kind", WHOLE)
def test_whole_hands(kind, kinds, tmp_path):
    agreed = []
    for seed in seeds(agreed):
        goal = ("A and B", both) if seed % 3 else None
        match = Match(f"{kind} {seed}", tmp_path, SETTINGS[kind], goal=goal, ranked=not goal)
        order = match.rng.sample([*match.deck.names, "."], len(match.deck.names) + 1)
        if "london" in kind:
            match.flags["put_back"] = [card.replace(".", "other") for card in order]
        match.whole_hands(kind, lambda h, n, o=order: [("".join(sorted(h, key=o.index)[:n]), 1)])
        match.play_on(kinds)
        agreed.append(match.agrees())


def test_london_puts_back_cards_that_only_later_evidence_tells_apart(tmp_path):
    agreed = []
    for seed in seeds(agreed):
        match = Match(seed, tmp_path, SETTINGS["london"], goal=("A and B", both))
        match.deck = TinyDeck("AABCCD.", dict.fromkeys("ABCD", 1), {"red": "AC", "blue": "D"})
        match.flags |= match.deck.options
        match.twin = Opponent(match.deck.cards, both)
        match.some_goal = lambda: ("A", lambda hand: "A" in hand)
        match.whole_hands("london", spares)
        del match.some_goal
        match.play_on(("play", "pass_up"))
        agreed.append(match.agrees())


@pytest.mark.parametrize("kind", ["swap", "bottom two"])
def test_cards_tossed_by_a_policy(kind, tmp_path):
    def toss(hand):
        going = without(hand, "A" + "B" * HAND)
        return spares(going, min(len(going), SWAPS[kind]))

    agreed = []
    for seed in seeds(agreed):
        match = Match(f"{kind} {seed}", tmp_path, SETTINGS[kind], goal=("A and B", both))
        tossed = match.rng.randint(1, 2)
        match.flags |= {"mulligan": "keep 1 A, B", "tossed": tossed}
        match.twin.draw(HAND)
        match.twin.toss(tossed, toss, to_bottom="bottom" in kind)
        match.play_on(("play", "pass_up"))
        agreed.append(match.agrees())


@pytest.mark.parametrize("method", BASICS)
def test_a_sure_basic(method, tmp_path):
    agreed = []
    for seed in seeds(agreed):
        rules = f'mulligan = "forced"\nsure_basic = "{method}"'
        match = Match(f"{method} {seed}", tmp_path, rules, ranked=seed % 3 == 0)
        basics = match.rng.sample(match.deck.names, match.rng.randint(1, 2))
        match.flags["tag"] = match.flags["tag"] | {"basic": basics}
        match.twin.sure_basic(method, HAND, set(basics))
        match.play_on(ALL if seed % 2 else ("play",))
        agreed.append(match.agrees())


def test_a_shuffle_brings_tossed_cards_back_from_the_bottom(tmp_path):
    cards, rates = "AABCCD.", {"A": RATES[1], "B": RATES[2], "C": RATES[5]}
    twin = Opponent(cards, lambda hand: True)
    twin.draw(HAND)
    twin.toss(1, by_rates(dict.fromkeys(cards, RATES[2]) | rates, 2), to_bottom=True)
    twin.lose("B")
    twin.look(2, 1, None, "shuffle")
    twin.draw(1)
    result = deckodds.opponent(
        "2 A, 1 B, 2 C, 1 D",
        game=TinyGame(HAND, 1, 1, rules=SETTINGS["bottom two"]).save(tmp_path, 7),
        turn=1,
        tossed=1,
        keeps=rates,
        played="B by turn 0",
        effect="B: look 2, take 1, shuffle rest",
    )
    chances = {row["card"]: row["chance"].exact for row in result.tables["by_card"]}
    assert chances == {card: twin.chance(lambda hand, c=card: c in hand) for card in "ABCD"}
