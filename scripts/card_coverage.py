"""How many of Magic's most played cards have a built-in effect.

usage: python scripts/card_coverage.py FILE [--list]

FILE is Scryfall's bulk file, or a trimmed copy. Which spells count is decided here by their words
alone, and not by the reader that is measured.
"""

import re
import sys
from collections import Counter

from build_cards import service_cards

from deckodds.cards import table

MOST_PLAYED = 2_500
GAINS = re.compile(
    r"\badds? (?:\{|one|two|three|X|an |that)|Treasure token|search your library"
    r"|\bdraws? (?:an?|two|three|four|five|six|seven|X|cards|that many)\b",
    re.I,
)
NEEDS_OTHERS = re.compile(
    r"opponent|other player|another player|each player secretly|its controller|counter target"
    r"|destroy|attack|block|combat|damage|\bdie[sd]?\b|sacrificed? (?:an?o?t?h?e?r? )?creature",
    re.I,
)
MENTIONS = re.compile(r"(?:whenever|if) (?:you|a player) (?:would )?draws? [^,]*,", re.I)


def counts(card: dict) -> bool:
    """Whether an ability of its front gains mana or cards with no opponent, combat or death."""
    text = (card.get("card_faces") or [card])[0].get("oracle_text", "")
    text = MENTIONS.sub("", text)
    # A mode belongs to the line that offers it.
    lines = re.sub(r"\([^()]*\)", "", text).split("\n")
    offer, abilities = "", []
    for line in lines:
        abilities.append(f"{offer} {line}" if line.startswith("•") else line)
        offer = offer if line.startswith("•") else line
    return any(GAINS.search(one) and not NEEDS_OTHERS.search(one) for one in abilities)


def main() -> None:
    ranked = (card for card in service_cards(sys.argv[1]) if card.get("edhrec_rank"))
    tallies: dict[str, Counter[str]] = {"lands": Counter(), "spells": Counter()}
    for card in sorted(ranked, key=lambda card: card["edhrec_rank"])[:MOST_PLAYED]:
        found = table.built_in("magic").find([card["name"]])[card["name"]]
        known = min(found, key=lambda one: one.rank).card
        kind = "lands" if "land" in (known.types or ()) else "spells" if counts(card) else None
        if kind:
            tallies[kind][str(known.reading) if known.effect else "none"] += 1
            if not known.effect and "--list" in sys.argv:
                print(card["name"])
    for kind, tally in tallies.items():
        share = 1 - tally["none"] / tally.total()
        print(f"{tally.total()} {kind}, {share:.1%} with an effect: {dict(tally)}")


if __name__ == "__main__":
    main()
