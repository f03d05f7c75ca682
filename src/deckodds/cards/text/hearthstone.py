"""Hearthstone's card text, in English."""

import re
from collections.abc import Collection

from deckodds.cards.text.reading import (
    PART,
    Clauses,
    Meaning,
    Reading,
    Steps,
    Unread,
    combined,
    counts_the_hand,
    digits,
    does_something,
    new_hands,
    number,
    sentence,
    some,
    summed,
    typed,
)

TRIBES = (
    "beast", "demon", "draenei", "dragon", "elemental", "mech",
    "murloc", "naga", "pirate", "quilboar", "totem", "undead",
)  # fmt: skip
# The keywords that a card can be drawn by.
KEYWORDS = (
    "taunt", "rush", "charge", "deathrattle", "battlecry", "combo", "outcast", "overload",
    "lifesteal", "stealth", "divine shield", "choose one", "frenzy", "magnetic", "windfury",
)  # fmt: skip
_SCHOOLS = ("arcane", "fel", "fire", "frost", "holy", "nature", "shadow")
_KINDS = {*TRIBES, *KEYWORDS, *_SCHOOLS, "minion", "spell", "weapon", "secret", "location"}
_MATTERS = re.compile(
    r"\bdraws?\b|(?:gain|give|refresh)[^.]*mana (?:\|4\()?crystal"
    r"|\b(?:discover|summon|cast|equip)[^.]* from "
    r"your deck"
    r"|cards from your deck|your top card|reorder your deck|next \w+ you (?:cast|play)[^.]*less"
    r"|\b(?:dredge|tradeable|coins?)\b|(?:hand with the \w+|top \d cards) of your deck",
    re.I,
)
_ONLY_MENTIONED = re.compile(r"(?:when|whenever|after) [\w ]{1,20} draws? [^,]*,", re.I)
_PLAIN_KEYWORDS = re.compile(
    r"^(?:(?:Taunt|Rush|Charge|Stealth|Divine Shield|Lifesteal|Poisonous|Windfury|Reborn|Elusive"
    r"|Tradeable|Magnetic|Twinspell|Echo|Miniaturize|Gigantify|(?:\w+ )?Spell Damage \+\d"
    r"|\w+(?: \w+)? Tourist)[,.]? ?)+"
)
_HEADING = re.compile(
    r"(?:^|(?<=[.!)] ))((?:Battlecry|Deathrattle|Combo|Outcast|Spellburst|Frenzy|Overkill"
    r"|Honorable Kill|Finale"
    r"|Quickdraw|Corrupt|Forge|Kindred|Overheal|Inspire|Infuse|Manathirst|Overload)[^:.]{0,30}): "
)
# Text that may take cards or mana away, or that needs something on the board.
_DRAWBACK = re.compile(
    r"\b(?:discards?|destroy(?:ed)?|shuffle|swap|deck|mana|crystals?|temporary|can't|only|spend|transform"
    r"|replace|instead|more|overload|dormant|opponent|next turn|choose|pick|summon (?:it|them)"
    r"|health instead|change its cost)\b",
    re.I,
)
_NEEDS_A_MINION = re.compile(
    r"\b(?:an?|another|friendly) (?:[\w-]+ ){0,2}(?:minion|Beast|Demon|Mech|Undead|Murloc)\b"
    r"|\bweapon\b"
)
# With these, the card does it again, or does it better.
_MORE = re.compile(
    r"Twinspell|Miniaturize|Echo|to upgrade\.|Upgrades when you|Blossoms|do both|or discard this"
    r"|Battlecry and Deathrattle|directly into"
)
_GOVERNS = re.compile(
    r'\b(?:if|when|whenever|after|for each|at the|in \S+ turns|to draw)\b|"', re.I
)


def read(kind: str, text: str, own: Collection[str] = ()) -> Reading:
    """`kind` is the card's type, such as "minion", and `own` all else that it is.

    >>> read("minion", "<b>Taunt</b> <b>Battlecry:</b> Draw a Pirate.").effect
    'its cost, draw type:pirate'
    """
    switches = re.search("Then switch|Flips each turn|to turn into", " ".join(text.split()))
    more = _MORE.search(" ".join(re.sub(r"</?[bi]>", "", text).replace("_", " ").split()))
    text = re.sub(r"\[x\]|</?[bi]>|[$#&]", "", re.sub(r"<i>\(.*?\)\.?</i>", "", text, flags=re.S))
    text = digits(" ".join(text.replace("_", " ").replace("’", "'").split()))
    # A card whose numbers grow has its text twice, and often once with no numbers left open.
    texts = re.split(r"(?<=\.)@(?=[A-Z])", text)
    text = next((one for one in texts if "{0}" not in one), texts[0])
    text = text.replace("When you play or discard this, d", "D")
    if not _matters(text):
        return Reading()
    if switches or re.match(r"Tradeable, Temporary", text):
        return Reading(None, "none")
    traded: list[Steps] = [("cost 1", "draw 1", "shuffle this")] if _is_tradeable(text) else []
    text = _PLAIN_KEYWORDS.sub("", text)
    try:
        ways, missed = _played(kind, text)
    except Unread:
        ways, missed = [], _matters(text)
    # A condition is judged with the card still in hand, where it must not count.
    held = {f"if type:{one} in hand": f"if 2 type:{one} in hand" for one in (kind, *own)}
    ways = [("its cost", *(held.get(p, p) for p in way)) for way in ways if does_something(way)]
    return summed([*ways, *traded], missed or bool(more if ways else _matters(text)))


def quest(text: str) -> Reading:
    """A Quest is never played, so its reward is left out."""
    reward = " ".join(re.sub(r"</?[bi]>", "", text).split()).partition("Reward:")[2]
    return Reading(
        "starts in hand", "part" if _matters(reward) or "cost" in reward.lower() else "whole"
    )


def _is_tradeable(text: str) -> bool:
    found = _PLAIN_KEYWORDS.match(text)
    return bool(found and "Tradeable" in found[0])


def _matters(text: str) -> bool:
    return bool(_MATTERS.search(_ONLY_MENTIONED.sub("", text)))


def _played(kind: str, text: str) -> tuple[list[Steps], bool]:
    first, *rest = _HEADING.split(text)
    entering: list[list[Steps]] = []
    later: Steps = ()
    missed = False
    if first.startswith("Choose 1"):
        entering.append(_choice(first))
    elif kind == "spell":
        entering.append(_CLAUSES.read(first))
    elif kind == "location":
        # It can be used every other turn, and is played once.
        options = _CLAUSES.read(first)
        later, missed = ("then cost 0", *options[0]), True
    elif first:
        later = _ability(first.strip())
    for heading, said in zip(rest[::2], rest[1::2], strict=True):
        # What may happen in its place is not passed over, unless it draws too.
        if heading == "Overload" or ("instead" in said and not _matters(said)):
            raise Unread
        if re.match(r"Battlecry(?:$|,| and)", heading):
            entering.append(_CLAUSES.read(said))
        else:
            missed |= _matters(said) or bool(
                re.search(r"another|and a|instead|cost|cop(?:y|ies)", said, re.I)
            )
    return [(*way, *later) for way in combined(entering)], missed


def _choice(text: str) -> list[Steps]:
    options: list[Steps] = []
    for mode in re.split(r"[;,] or ", re.sub(r"^Choose 1 ?[-–—:] ?", "", text)):
        try:
            # In "Deal 3 damage to a minion; or 1 damage", the second has the first's target.
            if mode[:1].isdecimal():
                raise Unread
            options += _CLAUSES.read(mode)
        except Unread:
            options += [(PART,)] if _matters(mode) else []
    missed = (PART,) if (PART,) in options else ()
    return [(*option, *missed) for option in options]


def _ability(text: str) -> Steps:
    if found := re.fullmatch(r"At the (start|end) of your turn, (.+)", text):
        head: Steps = ("each turn from next turn", *([PART] if found[1] == "end" else []))
    elif found := re.fullmatch(
        r"(?:Whenever|After) you (?:cast|play|summon) an? ([^,]+), (.+)", text
    ):
        head = (f"whenever cast {cards(found[1])}",)
    elif re.fullmatch(r"Costs \(\d\) less[^.]*\.", text):
        return (PART,)
    else:
        raise Unread
    way = _CLAUSES.read(found[2])[0]
    if not does_something(way) or any(part.startswith("makes") for part in way):
        raise Unread
    if head[0].startswith("each turn") and counts_the_hand(way):
        raise Unread
    return (*head, *way)


def cards(phrase: str) -> str:
    """
    >>> cards("1-Cost Taunt minions"), cards("spell that costs (5) or more")
    ('type:cost1&taunt&minion', 'type:spell&cost5-99')
    """
    found = re.fullmatch(r"(?:random )?(.+?)(?: that costs? \((\d+)\) or (less|more))?", phrase)
    assert found
    needs = []
    text = (
        found[1].lower().replace("divine shield", "divine_shield").replace("choose 1", "choose_one")
    )
    for word in text.split():
        single = word if word.replace("_", " ") in _KINDS else word.removesuffix("s")
        if stat := re.fullmatch(r"(\d+)-(cost|attack|health)", word):
            needs.append(stat[2] + stat[1])
        elif single.replace("_", " ") in _KINDS:
            needs.append(single.replace("_", "-"))
        elif single != "card":
            raise Unread
    if found[2]:
        needs.append(f"cost0-{found[2]}" if found[3] == "less" else f"cost{found[2]}-99")
    return typed(needs)


def _draw(found: re.Match[str]) -> str:
    """ "Draw a Beast, Dragon, and Murloc" draws one of each."""
    drawn = []
    items = re.split(r",? and |, ", found[1])
    if costs := re.fullmatch(r"an? ((?:\d+,? )+and \d+)-Cost (\w+)", found[1]):
        items = [f"a {cost}-Cost {costs[2]}" for cost in re.findall(r"\d+", costs[1])]
    # In "a Charge, Taunt, and Windfury minion" the last word belongs to all.
    noun = items[-1].rpartition(" ")[2]
    is_shared = not any(re.match(r"(?:\d+|an?) ", item) for item in items[1:])
    if is_shared and noun in ("minion", "spell") and " " in items[-1]:
        items[:-1] = [f"{item} {noun}" for item in items[:-1]]
    for item in items:
        match = re.fullmatch(r"(?:(\d+|an?) )?(.+)", item)
        if not match or re.fullmatch(r"\d+", match[2]):
            raise Unread
        wanted = cards(match[2])
        drawn.append(number(match[1]) if wanted == "any" else some(match[1], wanted))
    return ", ".join(f"draw {what}" for what in drawn)


def _conditional(found: re.Match[str]) -> list[str]:
    zone = "hand" if "holding" in found[1] else "play"
    needed = f"if {cards(found[2])} in {zone}"
    return [*(", ".join((needed, *way)) for way in _CLAUSES.read(found[3])), ""]


def _other(text: str) -> tuple[int, str]:
    said = sentence(text)
    following = re.search(r",? (?:and|then) (?=draw )", said)
    if following and not _GOVERNS.search(said[: following.start()]):
        said = said[: following.start()]
    if re.match(r"Destroy all enemy |Costs \(\d\) less", said):
        return len(said), "" if said[0] == "D" else PART
    unquoted = re.sub(r'"[^"]*"', "", said)
    if _DRAWBACK.search(unquoted) or re.match(r"Secret:|Sidequest:|Casts When", said):
        raise Unread
    if re.search(r"\ball (?:other )?(?:minions|characters)\b", said) and "damage" in said:
        raise Unread
    if _NEEDS_A_MINION.search(unquoted) and not re.match(
        r"If it|Summon|Get|Add|Discover|Equip", said
    ):
        if not re.match(r"(?:Give|Restore|Silence|Freeze)\b", said) or re.search(
            "enemy|weapon", said
        ):
            raise Unread
        return len(said), "if type:minion in play"
    return len(said), PART if _matters(said) or re.search(
        r"costs?\b|cop(?:y|ies)|again|repeat", said, re.I
    ) else ""


def _mana(count: str | None) -> str:
    return "{C}" * int(number(count))


_PATTERNS: list[tuple[str, Meaning]] = [
    (r"(?:each player|both players) draws? {N} cards?", r"draw \1"),
    (r"(?:both players )?draw (?:cards )?until (?:you|they) have "
    r"(\d+)(?: cards)?(?: in hand)?", r"draw to \1"),
    (r"draw (?:cards )?until your hand is full", "draw to 10"),
    (r"draw a card for each (\w+) you control", lambda m: f"draw 1 for each {cards(m[1])}"),
    (r"draw ([^.]+?)(?: from your deck)?(?=\.|$)", _draw),
    (r"draw (an? [\w -]+?) and an? \w+(?=\.|$)", lambda m: f"{_draw(m)}, {PART}"),
    # The first item of a list is not read alone.
    (r"draw ((?:\d+|an?) [\w -]+?)(?: from your deck)?(?!, (?-i:[A-Z]))", _draw),
    (r"discover a card from your deck\. The others get put on the "
    r"bottom", "look 3, take 1, bottom rest"),
    (r"discover an? ([\w -]+) from "
    r"your deck", lambda m: "look 3, take 1, shuffle rest"
    if cards(m[1]) == "any" else f"draw {cards(m[1])}, {PART}"),
    (r"look at the top (\d) cards of your deck\. Draw 1 and discard "
    r"the others", r"look \1, take 1, discard rest"),
    (r"if (you're holding|you control) an? ([\w -]+), "
    r"((?:draw |gain \w+ empty )[^.]+)", _conditional),
    (r"if all 3 are \w+, draw them all instead|increase your maximum Mana by \d", PART),
    (r"shuffle your hand into your deck, then draw that "
    r"many cards", lambda m: new_hands("shuffle", 9)),
    (r"discard {N} random cards?", r"discard \1 at random"),
    (r"discard your hand", "discard hand"),
    (r"gain {N} Mana Crystals? this turn only", lambda m: f"add {_mana(m[1])}"),
    (r"gain {N} empty Mana Crystals?", lambda m: f"makes {_mana(m[1])} from next turn"),
    (r"(?:gain|each player gains) {N} Mana Crystals?", lambda m: f"makes {_mana(m[1])}"),
    (r"(?:get|add) {N} Coins?(?: to your hand)?", r"treasure \1"),
    (r"dredge", PART),
]  # fmt: skip
_CLAUSES = Clauses(_PATTERNS, _other)
