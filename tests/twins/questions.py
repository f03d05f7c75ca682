"""Small questions about play, each as both deckodds's arguments and the twin's game."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from twins.mulligans import without
from twins.play import Game, Rules
from twins.shuffled import shuffles

# Lands that need no effect: F makes green, I blue, and D either, but enters tapped.
LANDS = {"F": "makes {G}", "I": "makes {U}", "D": "tapped, makes {G/U}"}
GAMES = {
    "lands": 'mana = "lands"',
    "turn": 'mana = "turn"\ncoin = true',
    "ink": 'mana = "turn"\nink = true',
    "none": 'mana = "none"\none_a_turn = "supporter"\nnone_on_first_turn = true',
}


class Question(NamedTuple):
    """A letter is a card, and "." a blank. L and M are lands too, and K is the commander."""

    cards: str
    goal: str
    effects: dict
    turn: int = 2
    rules: Rules = Rules()
    tags: tuple = ()
    hand: int = 3

    def all_tags(self):
        lands = "".join(sorted(set(self.cards) & set("FIDLM")))
        return dict(self.tags) | ({"land": lands} if lands else {})

    def game(self, *patience):
        texts = {land: f"when played, {text}" for land, text in LANDS.items()} | self.effects
        tags = self.all_tags() | ({"commander": "K"} if "K" in texts else {})
        return Game(self.rules, texts, tags, self.goal, self.turn, *patience)

    def hands(self, size=None):
        """Each opening hand, with its chance."""
        first = "".join(c for c in self.cards if "starts in hand" in self.effects.get(c, ""))
        others = sorted(without(self.cards, first))
        hands = Counter(map("".join, combinations(others, (size or self.hand) - len(first))))
        return {first + hand: Fraction(ways, hands.total()) for hand, ways in hands.items()}

    def by_twin(self, *patience):
        start = self.game(*patience).start
        hands = self.hands().items()
        return sum(p * start(hand, shuffles(without(self.cards, hand))) for hand, p in hands)

    def arguments(self, folder, settings=""):
        rules, path = self.rules, folder / "tiny.toml"
        path.write_text(
            f'format = 1\nname = "Tiny"\ndeck_size = {len(self.cards)}\n'
            f"opening_hand = {self.hand}\n"
            f"first_turn_draws = {rules.first_draw}\nfirst_turn_draws_second = {rules.first_draw}\n"
            f"prizes = {rules.prizes}\nmax_mana = {rules.cap}\n{GAMES[rules.mana]}\n{settings}"
        )
        counts = Counter(self.cards.replace(".", ""))
        lines = [f"{copies} {card}" for card, copies in sorted(counts.items())]
        listed = ", ".join(lines)
        if "K" in self.effects:
            listed = "\n".join(["Commander", "1 K", "", "Deck", *lines])
        plain = {land: text for land, text in LANDS.items() if land in counts}
        return {
            "deck": listed,
            "goal": self.goal,
            "game": path,
            "size": len(self.cards),
            "turn": self.turn,
            "second": rules.second,
            "tag": {tag: list(cards) for tag, cards in self.all_tags().items()},
            "effect": [f"{card}: {text}" for card, text in self.effects.items()],
            "makes": [f"{c}={re.sub('[^GU]', '', text)}" for c, text in plain.items()],
            "tapped": ["D"] if "D" in plain else None,
        }


# What random questions are made of. `$` is a set, `#` a number, `%` a cost and `@` some mana.
CARD_STEPS = [
    *("draw #", "draw 1", "draw to 3", "draw $", "draw 2 $", "dig until $", "mill #", "exile 1"),
    *("scry #", "surveil #", "reorder 2", "scry 1, draw 1", "surveil 1, draw 1"),
    *(f"look 2, take 1, {to} rest" for to in ("discard", "bottom", "shuffle", "top", "exile")),
    *("look 3, take # $, bottom rest", "search $", "search 2 $", "search $ to top"),
    *("search $ to discard", "reorder 2, may shuffle", "shuffle", "exile # to play"),
    *("exile 1 to play until next turn", "draw 2, put back #", "draw 2, discard 1"),
    *("discard 1 $, draw 2", "draw 2, discard # at random", "bottom 1, draw 1"),
    *("exile 1 from hand, draw 2", "mill 2, recover 1 $", "draw 1 for each $"),
    "mill 1, exile 1 $ from discard, draw 1",
    *(f"{to} hand, draw #" for to in ("discard", "shuffle", "bottom")),
]
MANA_STEPS = ["add @", "add @", "add @ only for $", "add {G} for each $", "treasure #"]
LAND_STEPS = [
    *("fetch land", "fetch land tapped", "fetch 2 land tapped", "fetch F tapped unless 2 land"),
    *("extra land", "extra land, draw 1", "put 1 land from hand", "put 1 land from hand tapped"),
    *("sacrifice 1 land, fetch 2 land", "return 1 land, draw 1", "sacrifice 1 land, add @"),
]
SOURCES = [
    *("makes @", "makes @ from next turn", "makes {G}{U} paying 1", "makes {C} for each $"),
    *("makes {C}, or makes {G}{G} paying {G/U}", "makes @ only for $", "makes @ if $ in play"),
    *("makes {C}, or makes {C}{C} if 2 land", "tapped, makes @", "makes {G}, makes {U}"),
]
HELPERS = ["discount 1 $", "discount 1 any", "land also make any", "land make extra {G}"]
HELPERS += ["land make extra {G}, until end of turn"]
LAND_TEXTS = [
    *("fetch F", "fetch land tapped", "tapped, makes {G}, scry 1", "makes {U}, surveil 1"),
    *("tapped unless F, makes {G/U}", "tapped if 1 land, makes @", "tapped from turn 2, makes @"),
    *("tapped, makes {G}{U}, return 1 land", "makes {C}, each turn cost 1, tap this, draw 1"),
    *("makes {C}, then cost 0, tap this, sacrifice this, fetch land tapped",),
    *(
        "makes {G}; when played, makes {U}",
        "tapped, makes {G}; cycling 1",
        "makes {C}, land also make {U}",
    ),
    *("makes {G}; cost 1, draw 1", *(text for text in SOURCES if "next turn" not in text)),
]
CONDITIONS = [
    *("once per turn", "once per turn as pots", "not with draw", "not with red", "first in turn"),
    *("from turn 2", "until turn 1", "if $ in hand", "if no $ in hand", "if $ in play", "if 2 $"),
    *("if $ in discard", "discard this", "exile this", "sacrifice this", "evolves from $"),
    "exile this from discard",
]
STARTS = [
    *("then cost %", "then cost % from next turn", "then cost %, sacrifice this", "each turn"),
    *("each turn cost %", "each turn from next turn", "whenever cast $", "whenever $ enters"),
    *("then cost % after 2 turns", "exile this, each turn after 1 turn", "whenever $ is played"),
]
COUNTS = [
    *("$", "$", "2 $", "$ in hand", "2 $ in hand", "no $ in hand", "no $", "$ in discard"),
    *("cast X", "cast A", "cast A", "cast 2 red", "A in play", "$ in deck", "exactly 1 $"),
]


def random_question(rng, mana):
    pick = rng.choice
    lands = pick(["FFI", "FFL", "FIL", "FDL", "FLL", "FID", "FF"]) if mana == "lands" else ""
    cards = "AXY" + lands
    cards += "".join(rng.choices("AXXB." + "F" * bool(lands), k=rng.randint(6, 7) - len(cards)))
    names = sorted(set(cards) - {"."})
    sets = [*names, "A", "red", "red", *["land"] * 2 * bool(lands)]
    costs = [
        "0",
        "0",
        "0",
        "1",
        "1",
        "1",
        "2",
        *["{G}", "{U}", "{G}", "{1}{G}", "{G/U}"] * bool(lands),
    ]
    made = ["{G}", "{U}", "{C}{C}", "any", "{G/U}", "{G}{G}"] if lands else ["{C}", "{C}{C}"]
    fills = {"$": sets, "#": "12", "%": costs, "@": made}

    def filled(text):
        return re.sub("[$#%@]", lambda sign: pick(fills[sign[0]]), text)

    def some_steps():
        kinds = [
            CARD_STEPS,
            CARD_STEPS,
            *[MANA_STEPS] * (mana != "none"),
            *[LAND_STEPS] * bool(lands),
        ]
        return [pick(pick(kinds)) for _ in range(pick([1, 1, 1, 2]))]

    def way():
        parts = ["cost %", *[pick(CONDITIONS)] * (rng.random() < 0.35)]
        kind = rng.random() if "this" not in parts[-1] else 0
        if kind < 0.55:
            return ", ".join(parts + some_steps())
        if kind < 0.8 or mana == "none":
            start = pick(STARTS)
            later = [start, *["once per turn"] * ("whenever" in start), *some_steps()]
            return ", ".join(parts + some_steps() * (rng.random() < 0.3) + later)
        own = SOURCES + HELPERS if lands else ["makes {C} from next turn", "discount 1 $"]
        return ", ".join([*parts, pick(own)])

    effects = {card: "; ".join(way() for _ in range(pick([1, 1, 1, 2]))) for card in "XY"}
    effects["A"] = f"cost {pick(['2', '3', *['{1}{G}', '{G}{U}', '{U}{U}'] * bool(lands)])}"
    if mana == "none" and "B" in cards:
        effects["B"] = "cost 0"
    if "L" in cards:
        effects["L"] = f"when played, {pick(LAND_TEXTS)}"
    counts = COUNTS + ["cast {2}", "cast {3}", "cast {4}"] * 2 * (mana != "none")
    counts += ["cast {G}{U}", "cast {1}{U}{U}", "3 land in play", "F in play"] * 2 * bool(lands)
    if re.search("(discard|exile) this", effects["X"] + effects["Y"]):
        counts = [count for count in counts if count not in ("cast X", "cast 2 red")]
    if lands and rng.random() < 0.15:
        effects["K"] = re.sub(", (discard|exile) this( from discard)?", "", way())
        counts += ["cast commander"] * 9
    turn = pick([1, 2, 2, 2, 3, 3] if mana != "none" else [1, 2])
    first, second = (
        pick(counts) + f" by turn {rng.randint(1, turn)}" * (rng.random() < 0.15) for _ in "12"
    )
    goal = pick([first, f"{first} and {second}", f"{first} and {second}", f"{first} or {second}"])
    tags = {"red": "".join(rng.sample("AXY", 2))}
    if mana == "ink":
        tags["ink"] = "".join(rng.sample(names, len(names) - 1))
    if mana == "none" and rng.random() < 0.5:
        tags["supporter"] = pick(["X", "Y", "XY"])
    prizes = int(mana == "none" and rng.random() < 0.4)
    rules = Rules(
        mana,
        rng.randint(0, 1),
        pick([2, 9, 9]) if mana == "turn" else 99,
        rng.random() < 0.4,
        prizes,
    )
    effects = {card: filled(text) for card, text in effects.items()}
    return Question(cards, filled(goal), effects, turn, rules, tuple(tags.items()))
