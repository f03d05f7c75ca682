"""Prints random readings beside the text that they were read from, to be judged one by one.

usage: python scripts/card_audit.py SEED COUNT FILE...

COUNT is for each FILE, which is as for build_cards.py. Each different effect is equally likely,
so that the many plain lands and reprints do not crowd out the harder readings.
"""

import json
import random
import re
import sys

from build_cards import service_cards

from deckodds.cards.records import format_of

TEXT = (
    "mana_cost",
    "cost",
    "type_line",
    "type",
    "race",
    "level",
    "subtypes",
    "oracle_text",
    "desc",
)
MORE = ("rules", "abilities", "card_faces")


def main() -> None:
    seed, count, *files = sys.argv[1:]
    for file in files:
        cards = service_cards(file)
        format, rng = format_of(cards[:20]), random.Random(int(seed))
        rng.shuffle(cards)
        by_effect = {}
        for card in cards:
            record = card.get("set") != "HERO_SKINS" and format.read(card)
            effect = record and record.card.effect
            if effect and not re.fullmatch("evolves from [^,;]+", effect):
                by_effect[effect] = card, record.card
        for effect in rng.sample(sorted(by_effect), int(count)):
            card, read = by_effect[effect]
            shown = [card[field] for field in (*TEXT, *MORE) if card.get(field)]
            shown += [card["text"]] if card.get("text") and "desc" not in card else []
            print(read.name, json.dumps(shown, ensure_ascii=False))
            print(f"    {read.reading}: {effect}", f"({read.unlike})" if read.unlike else "")


if __name__ == "__main__":
    main()
