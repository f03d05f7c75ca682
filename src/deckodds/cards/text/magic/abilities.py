"""A Magic permanent's activated and triggered abilities, as parts of the effect language."""

import re
from typing import NamedTuple

from deckodds.cards.text.magic.sets import cards
from deckodds.cards.text.magic.steps import CLUE, ITSELF, payment, steps
from deckodds.cards.text.reading import (
    PART,
    Steps,
    Unread,
    combined,
    counts_the_hand,
    does_something,
    parts,
    some,
)

MANA_COST = r"(?:\{(?:\d+|[WUBRGC](?:/[WUBRGP])?)\})+"
# A card in play would count itself among these.
COUNTS_OTHERS = re.compile(r"[Ii]f you control (?:\d+ or more other|another) ")
_ASKS_OF_PLAY = re.compile(r"^if |^sacrifice \d| for each ")
# A trigger always takes its first option, which is too poor a reading of one with more.
_MOST_OPTIONS = 4
# The options of one ability may take this many of the parts that an effect can have.
_MOST_PARTS = 36
_SOMETIMES = {
    "your upkeep", "each upkeep", "each player's upkeep", "your draw step", "your end step",
    "each player's draw step", "your first main phase", "your precombat main phase",
}  # fmt: skip


class Price(NamedTuple):
    """What stands before an ability's colon. `paid` lists the ways to pay with other cards."""

    mana: str | None
    taps: bool
    sacrifices: bool
    counter: str | None
    helper: str | None
    paid: list[Steps]

    @property
    def is_only_tapping(self) -> bool:
        return self.taps and not (self.sacrifices or self.counter) and self.paid == [()]


def price(text: str) -> Price:
    mana = counter = helper = None
    taps = sacrifices = False
    payments = []
    for item in re.split(r", (?=[A-Z{])", text):
        if re.fullmatch(MANA_COST, item):
            mana = None if item == "{0}" else item
        elif item == "{T}":
            taps = True
        elif item in ("Sacrifice ~", "Exile ~"):
            sacrifices = True
        elif found := re.fullmatch(r"Remove an? ([\w+/]+) counter from ~", item):
            counter = found[1]
        elif found := re.fullmatch(r"Tap (an|\d) untapped ([\w ]+) you control", item):
            # One that makes mana itself would gain nothing by it.
            others = cards(found[2], "non-mana", *[ITSELF] * taps)
            helper = f"{some(found[1], others)} in play"
        else:
            payments.append([parts(way) for way in payment(item)])
    return Price(mana, taps, sacrifices, counter, helper, combined(payments))


def activated(
    cost: Price, options: list[Steps], *, waits: bool, uses: int | None, runs_out: bool = False
) -> Steps:
    """`waits` says that it cannot tap on the turn it enters.

    `uses` counts its counters, and a card that `runs_out` goes with the last of them.
    """
    options = [way for way in combined([cost.paid, options]) if does_something(way)]
    options = [way for way in options if CLUE not in way]
    if not options or uses == 0:
        raise Unread
    is_once = cost.sacrifices or uses is not None
    marker = f"then cost {cost.mana or 0}" if is_once else _with_cost("each turn", cost.mana)
    head = [f"{marker} from next turn" if waits and cost.taps else marker]
    if cost.helper:
        # Which permanents were tapped is not followed, so none may be tapped for two such costs.
        head += ["once per turn as helper", f"if {cost.helper}", PART]
    if cost.taps:
        head.append("tap this")
    if cost.sacrifices:
        head.append("sacrifice this")
    if uses is not None and not cost.sacrifices:
        missed = (PART,) if len(options) > 1 or uses > 3 else ()
        last = (*head, *["sacrifice this"] * (runs_out and uses <= 3), *options[0])
        return (*head, *options[0]) * (min(uses, 3) - 1) + last + missed
    if not (cost.taps or cost.sacrifices):
        # It could be used again and again, and is played once a turn.
        return (*head, *options[0], PART)
    fitting = options[: _MOST_PARTS // (len(head) + max(map(len, options)))]
    missed = (PART,) if fitting != options else ()
    return (*(part for option in fitting for part in (*head, *option)), *missed)


def _with_cost(marker: str, mana: str | None) -> str:
    return f"{marker} cost {mana}" if mana else marker


def triggered(event: str, text: str) -> Steps:
    """An ability that begins "Whenever" or "At the beginning of"."""
    if COUNTS_OTHERS.search(text):
        raise Unread
    paying = re.fullmatch(rf"you may pay ({MANA_COST})\. If you do, (.*)", text)
    mana, text = paying.groups() if paying else (None, text)
    missed: Steps = ()
    if text == "investigate." and not mana:
        # The Clue is used at once, or not at all.
        mana, text, missed = "{2}", "draw a card.", (PART,)
    if event.endswith(" enters or attacks"):
        event, missed = event.removesuffix(" or attacks"), (PART,)
    if event.startswith("At the beginning of "):
        moment = event.removeprefix("At the beginning of ")
        if moment not in _SOMETIMES:
            raise Unread
        marker = _with_cost("each turn", mana) + " from next turn"
        text = re.sub(r"^(?:if ~ is untapped, )?that player draws", "draw", text)
        if "end step" in moment:
            # It is played as the next turn begins, and a card's time runs out in that turn.
            if re.search(r"you may play", text, re.I) and "your next" not in text:
                raise Unread
            text = re.sub(r"(ntil) the end of your next turn", r"\1 end of turn", text)
            missed = (PART,)
        # Mana that is added before the main phase is gone by then.
        if "main phase" not in moment and re.search(r"\badd ", text, re.I):
            raise Unread
    else:
        marker = _with_cost(_whenever(event), mana)
        if "a player plays" in event:
            text = re.sub(r"^that player draws", "draw", text)
    options = [way for way in steps(text) if does_something(way) and CLUE not in way]
    if not options or len(options) > _MOST_OPTIONS:
        raise Unread
    if marker.startswith("each turn") and counts_the_hand(options[0]):
        raise Unread
    asked = " ".join(part for part in options[0] if _ASKS_OF_PLAY.search(part))
    if marker.startswith("each turn") and asked:
        # What is played later in the turn must not count, and a land always can.
        if re.search(r"land|permanent|basic|plains|island|swamp|mountain|forest|gate", asked):
            raise Unread
        missed = ("first in turn", PART)
    return (marker, *options[0], *missed, *([PART] if options[1:] else []))


def _whenever(event: str) -> str:
    if found := re.fullmatch(
        r"Whenever (?:you cast|a player casts)(?: or copy)? an? (.*spell.*)", event
    ):
        return f"whenever cast {cards(found[1])}"
    if re.fullmatch(r"Whenever (?:you play|a player plays) a land", event):
        return "whenever land is played"
    found = re.fullmatch(
        r"Whenever (?:an?|another|1 or more(?: other)?) (.+?)(?: you control)?( with .+?)? "
        r"enters?(?: under your control)?",
        event,
    )
    if not found:
        raise Unread
    return f"whenever {cards(found[1] + (found[2] or ''))} enters"
