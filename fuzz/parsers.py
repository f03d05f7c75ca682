"""Fuzzes what users type, outside CI: `python fuzz/parsers.py TARGET -max_total_time=60`.

It needs `pip install atheris`. Any input must give an answer or a DeckOddsError, and quickly.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["deckodds"]):
    from deckodds import DeckOddsError, deck, odds
    from deckodds.language.numbers import parse_range, parse_rate
    from deckodds.report.text import as_text, error_lines, plain

ROOT = Path(__file__).parent.parent
DECK = "4 (1) A, 3 (2) B, 2 (3) Dig, 8 Forest, 8 Island"
QUICK = {"game": "magic", "turn": 2, "budget": 0.002, "exact": True, "tag": "land=Forest, Island"}

TARGETS = {
    "goal": (
        lambda text: odds(DECK, text, **QUICK),
        [
            'not (2 to 4 land or "A" >= 2) and no B in deck by turn 2',
            "separate(A + cost:1-2, 2 land) or exactly 2 different (A + B)",
            "castable {1}{G/U}{U} by turn 2 and at most 1 type:land",
        ],
    ),
    "effect": (
        lambda text: odds(DECK, "A and B", effect=text, **QUICK),
        [
            "Dig: cost 1, once per turn as pot, look 3, take 1 A + B, bottom rest",
            "Dig: scry 1, draw 2, discard 1, exile 3, search land",
        ],
    ),
    "policy": (
        lambda text: odds(DECK, "A", mulligan=text, **QUICK | {"game": "hearthstone"}),
        ["keep 1 A, cost:2", "keep if 2 to 4 land", "best"],
    ),
    "rate": (
        lambda text: (parse_range if "-" in text[:3] else parse_rate)(text, "--flag") and None,
        ["55.5%", "11/20", "0.5e-3", "1-10"],
    ),
    "list": (
        lambda text: deck(f"{text}\n\n"),
        [
            path.read_text(encoding="utf-8")
            for path in (*ROOT.glob("examples/*.txt"), *ROOT.glob("tests/decks/lists/*"))
        ],
    ),
}


def main(target, *options):
    ask, seeds = TARGETS[target]

    def attempt(data):
        try:
            with suppress(UnicodeDecodeError):
                if result := ask(data.decode()):
                    as_text(result)
        except DeckOddsError as error:
            plain(error_lines(error))

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_text(seed, encoding="utf-8")
        atheris.Setup([sys.argv[0], corpus, "-timeout=20", *options], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
