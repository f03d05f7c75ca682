"""Lorcana's card text. Questing and challenging are combat, so what needs them is not read."""

import re

from deckodds.cards.text.reading import (
    PART,
    Clauses,
    Meaning,
    Reading,
    Steps,
    Unread,
    among,
    called,
    combined,
    does_something,
    number,
    plain,
    sentence,
    summed,
    typed,
)

_MATTERS = re.compile(
    r"\bdraws? (?!step)|(?:top|search) .{0,20}your deck|into your inkwell"
    r"|less (?:for (?!free)|to play)|count as having \{IW\}",
    re.I,
)
_ONLY_MENTIONED = re.compile(r"whenever [^,]*(?:draws?|inkwell)[^,]*,", re.I)
# An ability's name is in capitals.
_NAME = re.compile(r"^(?:[^a-z\s{]+ )*?[^a-z\s{]*[A-Z]{2}[^a-z{]*? (?=[A-Z][a-z]|\{E\}|\d \{I\})")
# One more ink from the next turn on, for one card off the top.
_INK = "exile 1, makes {C} from next turn"
_EXTRA_INK = "put an additional card from your hand into your inkwell facedown"
_KINDS = {"character", "item", "action", "song", "location"}
_SPOILS = re.compile(
    r"skip your|you can't|can't be played|you may only|(?:banish|return) (?:this|him|her|it)\b"
    r"|discard your hand|at the end of your turn.*(?:your hand|discard)",
    re.I,
)


def read(name: str, kinds: frozenset[str], text: str) -> Reading:
    """
    >>> read("Quill", frozenset({"item"}), "FRESH INK When you play this item, draw a card.").effect
    'its cost, draw 1'
    """
    lines = [_NAME.sub("", line.strip()) for line in plain(text).splitlines() if line.strip()]
    if not any(map(_matters, lines)):
        return Reading()
    if "action" in kinds:
        try:
            ways = _CLAUSES.read(re.sub(r"^(?:- |Sing Together \d+ )", "", " ".join(lines)))
        except Unread:
            return Reading(None, "none")
        # A song may also be sung for free.
        return summed([("its cost", *way) for way in ways], missed="song" in kinds)
    entering: list[list[Steps]] = []
    later: list[str] = []
    tapped = missed = False
    for line in lines:
        try:
            played = re.fullmatch(r"When you play this \w+(?: and when[^,]*)?, (.+)", line)
            if played:
                entering.append(_CLAUSES.read(played[1]))
                missed |= " and when" in line.partition(",")[0] and _matters(line)
            elif re.fullmatch(r"This \w+ enters play exerted\.", line):
                tapped = True
            else:
                later += _ability(line, name, waits="character" in kinds or tapped)
        except Unread:
            missed |= _matters(line)
            if _SPOILS.search(line) and not re.search(
                r"[—–-] |challeng|quests|you may banish", line
            ):
                return Reading(None, "none")
    return summed([("its cost", *way, *later) for way in combined(entering)], missed)


def _matters(line: str) -> bool:
    return bool(_MATTERS.search(_ONLY_MENTIONED.sub("", line)))


def _ability(line: str, name: str, *, waits: bool) -> Steps:
    if found := re.fullmatch(
        r"(\{E\})?,? ?(?:(\d) \{I\})?,? ?(Banish this \w+)? ?[—–-] (.+)", line
    ):
        exerts, ink, banishes, text = found.groups()
        # With no cost before its dash, it is one mode of a choice.
        if not (exerts or ink or banishes):
            raise Unread
        marker = f"then cost {ink or 0}" if banishes else f"each turn cost {ink or 0}"
        head = [f"{marker} from next turn" if exerts and waits else marker]
        head += ["tap this"] if exerts else []
        head += ["sacrifice this"] if banishes else []
        # It could be used again and again, and is played once a turn.
        head += [] if exerts or banishes else [PART]
    elif found := re.fullmatch(r"At the start of your turn, (.+)", line):
        head, text = ["each turn from next turn"], found[1]
    elif found := re.fullmatch(
        r"Whenever you play (?:an?|another) ([^,]+), "
        r"(?:you may (?:pay (\d) \{I\}|(banish this \w+)) to )?(.+)",
        line,
    ):
        wanted, ink, banishes, text = found.groups()
        head = [f"whenever cast {cards(wanted)}" + (f" cost {ink}" if ink else "")]
        head += [f"sacrifice 1 {typed([called(name)])}"] if banishes else []
    elif re.fullmatch(f"During your turn, you may {_EXTRA_INK}\\.", line):
        return ("each turn", "extra land")
    else:
        raise Unread
    # The card is itself in play by now, and may be among those counted.
    text = re.sub(r"(\d+) or more other ", lambda m: f"{int(m[1]) + 1} or more ", text)
    text = text.replace("you have another ", "you have 2 or more ")
    options = [way for way in _CLAUSES.read(text) if does_something(way)]
    # Ink can be gained only as a card is played.
    if not options or any(part.startswith("makes") for part in options[0]):
        raise Unread
    return (*head, *options[0])


def cards(phrase: str) -> str:
    """
    >>> cards("Floodborn character card with cost 2 or less")
    'type:floodborn&character&cost0-2'
    """
    found = re.fullmatch(
        r"(.*?) ?(?:cards?)?(?: with cost (\d+) or (less|more)| named ([\w .']+))?", phrase
    )
    if not found:
        raise Unread
    if found[4] and " or " in found[4]:
        return " + ".join(cards(f"{found[1]} named {name}") for name in found[4].split(" or "))
    every = ["name" + called(found[4]).removeprefix("called")] if found[4] else []
    if found[2]:
        every.append(f"cost0-{found[2]}" if found[3] == "less" else f"cost{found[2]}-99")
    options = []
    for option in found[1].split(" or "):
        names = (
            option.replace("Seven Dwarfs", "Seven-dwarfs")
            .replace("7 Dwarfs", "Seven-dwarfs")
            .split()
        )
        if not all(
            word.removesuffix("s") in _KINDS or re.fullmatch(r"[A-Z][a-z-]+", word)
            for word in names
        ):
            raise Unread
        options.append([*(re.sub(r"^([a-z]+)s$", r"\1", word).lower() for word in names), *every])
    first, last = options[0], options[-1]
    if len(first) == 1 and first[0] not in _KINDS and last[1:] == ["character"]:
        # "A Prince or King character" shares its last word.
        options = [[option[0], "character"] for option in options if len(option) < 3]
    if len({len(option) for option in options}) > 1:
        raise Unread
    return typed(*options)


def _other(text: str) -> tuple[int, str]:
    said = sentence(text)
    if re.fullmatch(
        r"(?:Up to \d chosen characters|Your characters|Each opponent|Chosen opponent) [^.]*", said
    ) and not _matters(said):
        return len(said), ""
    if re.fullmatch(
        r"Chosen character(?: of yours)? (?:gets|gains|can't) [^.]*", said
    ) and not _matters(said):
        return len(said), "if type:character in play"
    if re.fullmatch(r"You pay \d \{I\} less [^.]*", said):
        return len(said), PART
    raise Unread


def _if_in_play(found: re.Match[str]) -> list[str]:
    needed = f"if {number(found[1] or found[2])} {cards(found[3])} in play"
    return [*(", ".join((needed, *way)) for way in _CLAUSES.read(found[4])), ""]


_BOTTOM = (
    r"(?:\.|,)? (?:and |put )the (?:rest|other) on the bottom(?: of your deck)?(?: in any order)?"
)
_LOOK = r"look at the top (\d+) cards of your deck\."
_PATTERNS: list[tuple[str, Meaning]] = [
    (r"(?:each player |chosen player |you )?(?:may )?draws? {N} cards?", r"draw \1"),
    (r"(?:you may )?draw (?:cards )?until you have (\d+) cards in your hand", r"draw to \1"),
    (r"if you have no cards in your hand, draw a card", "draw to 1"),
    (r"if you have (?:(\d+) or more|(an?|another)) (?:other )?([^,]+) in "
    r"play, ([^.]+)", _if_in_play),
    (r"(?:each player )?discards? (?:your|their) hand", "discard hand"),
    (r"you may discard your hand to draw "
    r"{N} cards?", lambda m: [f"discard hand, draw {number(m[1])}", ""]),
    (r"discard {N} cards? at random", r"discard \1 at random"),
    (r"choose and discard {N} cards?", r"discard \1"),
    (r"put {N} cards? from your hand on the top of your deck(?: in any order)?", r"put back \1"),
    (r"put {N} cards? from your hand on the bottom of your deck", r"bottom \1"),
    (r"gain \d lore|banish all locations|you may banish chosen character with \w+", ""),
    (rf"this turn, you may {_EXTRA_INK}", "extra land"),
    # Only an inkable card is ever inked.
    (r"put any card from your hand into your inkwell facedown", f"extra land, {PART}"),
    (
        r"you may put a card from your hand into your inkwell facedown and exerted",
        lambda m: ["exile 1 from hand, makes {C} from next turn", ""],
    ),
    (
        r"you may banish 1 of your (items|characters) to draw {N} cards?",
        lambda m: [f"sacrifice 1 {cards(m[1])}, draw {number(m[2])}", ""],
    ),
    (r"if this character has no damage, draw a card\. Otherwise, [^.]*this turn", "draw 1"),
    (r"if you have fewer than (\d) cards in your hand, draw until you have \1 cards in "
    r"your hand", r"draw to \1"),
    (
        rf"{_LOOK} Put 1 into your hand and the other into your inkwell facedown and exerted",
        r"look \1, take 1, exile rest, makes {C} from next turn",
    ),
    (rf"{_LOOK} Put any number of them on the top or the bottom of your deck in "
    r"any order", r"scry \1"),
    (
        r"(?:you may )?(?:reveal|look at) the top card of your deck\. If it's an? ([^.,]+), "
        r"(?:you may )?(?:reveal it and )?put (?:it|that card) into your hand\. Otherwise, put it "
        r"on the (top|bottom) of your deck",
        lambda m: f"look 1, take 1 {cards(m[1])}, {m[2]} rest",
    ),
    (r"(?:you may )?put the top card of your deck into your inkwell facedown and exerted", _INK),
    (rf"{_LOOK} (?:You may )?put (\d) into your hand{_BOTTOM}", r"look \1, take \2, bottom rest"),
    (
        rf"{_LOOK} You may reveal (?:up to )?(\d|an?|any number of) ([^.]+?) and put "
        rf"(?:it|them) into your hand{_BOTTOM}",
        lambda m: f"look {m[1]}, take {among(m[1] if ' ' in m[2] else m[2], cards(m[3]))}, "
        "bottom rest",
    ),
    (rf"{_LOOK[:-2]}(?:\.| and) put them back(?: on the top of your deck)? "
    r"in any order", r"reorder \1"),
    (r"look at the top card of your deck\. Put it on either the top or the bottom of "
    r"your deck", "scry 1"),
    (
        r"(?:you may )?search your deck for an? ([^.]+?)(?:,| and) reveal (?:it|that card) to all "
        r"players(?:\.|, and) "
        r"Put (?:it|that card) into your hand(?: and|\. Then,|, then) shuffle your deck",
        lambda m: f"search {cards(m[1])}",
    ),
    (
        r"(?:you may )?search your deck for an? ([^.]+?) and reveal it to all players\. "
        r"Shuffle your deck and put that card on top of it",
        lambda m: f"search {cards(m[1])} to top",
    ),
]  # fmt: skip
_CLAUSES = Clauses(_PATTERNS, _other)
