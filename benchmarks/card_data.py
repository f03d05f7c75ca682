"""What card data costs: `python benchmarks/card_data.py`. It needs the hearthstone extra.

Each figure is of a whole process, in a cache of its own, and a time is the least CPU time of
several runs.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from hearthstone.deckstrings import write_deckstring

RUNS = 15
FILE_BYTES = 150_000_000
# The Classic cards that examples/hunter.txt names, Starving Buzzard and Unleash the Hounds first.
PAIRS = (1241, 1243, 141, 877, 606, 1047, 585, 519, 1281, 437, 1662, 296, 1003, 1261)
CODE = write_deckstring([(559, 1), (699, 1), *((card, 2) for card in PAIRS)], [31], 1)
QUESTION = ("Buzzard and Unleash", "--game", "hearthstone", "--turn", "7")


def measured(*arguments):
    """CPU seconds and peak megabytes."""
    command = [sys.executable, "-m", "deckodds", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    peak = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return used.ru_utime + used.ru_stime, peak


def write_cards(path):
    """A file in Scryfall's shape, each card about as long as a real one."""
    card = {
        "layout": "normal",
        "cmc": 2.0,
        "type_line": "Creature — Elf Druid",
        "oracle_text": "Add one mana of any colour. " * 10,
        "legalities": {f"format {n}": "not_legal" for n in range(22)},
        "links": {f"link {n}": "x" * 110 for n in range(28)},
    }
    number = 0
    with open(path, "w", encoding="utf-8") as file:
        while file.tell() < FILE_BYTES:
            own = {"name": f"Card {number}", "oracle_id": f"{number:036}", "mtgo_id": number}
            file.write((",\n" if number else "[") + json.dumps(own | card))
            number += 1
        file.write("]")
    return number


def opening_time(game):
    """CPU seconds to open a game's built-in table and find a hundred names."""
    code = (
        "import time; from deckodds.cards import table; start = time.process_time(); "
        f"table.built_in({game!r}).find(map(str, range(100))); print(time.process_time() - start)"
    )
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))


def main():
    for game in ("magic", "yugioh", "pokemon", "lorcana", "hearthstone"):
        print(f"Opening the built-in {game} cards: {opening_time(game):.3f} s")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DECKODDS_CACHE"] = folder
        print("Indexing the hearthstone extra: {:.1f} s, {:.0f} MB".format(*measured("deck", CODE)))
        decks = CODE, "2 Buzzard, 2 Unleash"
        runs = [[measured("odds", deck, *QUESTION)[0] for deck in decks] for _ in range(RUNS)]
        code, inline = map(min, zip(*runs, strict=True))
        print(f"A deck code {code:.3f} s, an inline list {inline:.3f} s: {code / inline:.2f} times")
        cards = write_cards(path := Path(folder) / "cards.json")
        seconds, peak = measured("cards", "add", path)
        print(
            f"Indexing {FILE_BYTES / 1e6:.0f} MB, {cards:,} cards: {seconds:.1f} s, {peak:.0f} MB"
        )


if __name__ == "__main__":
    main()
