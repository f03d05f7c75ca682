"""The text of Pokémon's Trainers and Abilities. Attacks need combat, so they are not read."""

import re
from collections.abc import Sequence

from deckodds.cards.text.reading import (
    PART,
    Clauses,
    Meaning,
    Reading,
    Steps,
    Unread,
    among,
    called,
    does_something,
    new_hands,
    number,
    plain,
    sentence,
    some,
    summed,
    typed,
)
from deckodds.core.cards import ENERGY_LETTERS

_BENCH = 5
_MATTERS = re.compile(
    r"\bdraws?\b|search(?:es)? (?:your|their|his or her) deck|card in your hand that evolves"
    r"|(?:look at|reveal) the \w+ .{0,10}of your deck|from the top of their deck"
    r"|put it into your hand.*Prize card",
    re.I,
)
# The rules that every card of a kind repeats.
_REMINDER = re.compile(
    r"You (?:may|can) play (?:only 1|any number of|as many) |You can't have more than 1|ACE SPEC"
    r"|You can play only one Supporter|This (?:card|Stadium) stays in play|\S+ \(Prism Star\) Rule"
)
_KINDS = {
    "Pokémon Tool": ["tool"], "Pokémon-GX": ["gx"],
    "Pokémon-EX": ["ex", "named EX"], "Pokémon ex": ["ex", "non-named EX"],
    "Pokémon V": ["v"], "Pokémon VMAX": ["vmax"], "Pokémon VSTAR": ["vstar"],
    "Mega Evolution": ["mega"], "Evolution": ["evolution"], "Stage 1": ["stage1"],
    "Stage 2": ["stage2"], "Basic": ["basic"], "basic": ["basic"], "Special": ["special-energy"],
    "Pokémon": ["pokemon"], "Energy": ["energy"], "Trainer": ["trainer"], "Item": ["item"],
    "Supporter": ["supporter"], "Stadium": ["stadium"], "Future": ["future"],
    "Ancient": ["ancient"], "Tera": ["tera"], "Rapid Strike": ["rapid-strike"],
    "Single Strike": ["single-strike"], "Fusion Strike": ["fusion-strike"],
    "Ultra Beast": ["ultra-beast"], "Team Plasma": ["team-plasma"], "TAG TEAM": ["tag-team"],
} | {kind: [kind.lower()] for kind in (*ENERGY_LETTERS, "Colorless", "Dragon")}  # fmt: skip
_KIND = re.compile(
    rf"({'|'.join(sorted(_KINDS, key=len, reverse=True))})(?: |$)|((?:Team )?[A-Z]\w*'s) (?=Pok)"
)
_ENDINGS = {
    r" with (\d+) HP or less": r"hp0-\1",
    r" that do(?:es)?n't have a Rule Box": "non-rule-box",
    r' that ha(?:s|ve) (?:the word )?"(.+)" in (?:its|their) name': r"named \1",
}


def trainer(kinds: frozenset[str], rules: Sequence[str]) -> Reading:
    """
    >>> trainer(frozenset({"supporter"}), ["Discard your hand and draw 7 cards."]).effect
    'discard hand, draw 7'
    """
    text = _normal(" ".join(rule for rule in rules if not _REMINDER.match(rule)))
    if not _MATTERS.search(text) and "discard pile into your hand" not in text:
        return Reading()
    try:
        if "tool" in kinds:
            raise Unread
        ways = _stadium(text) if "stadium" in kinds else _CLAUSES.read(text)
    except Unread:
        ways = []
    ways = [way for way in ways if does_something(way)]
    return summed(ways, missed=not ways and bool(_MATTERS.search(text)))


def pokemon(is_basic: bool, evolves_from: str | None, abilities: Sequence[str]) -> Reading:
    start: Steps = (f"evolves from {typed([called(evolves_from)])}",) if evolves_from else ()
    ways: list[Steps] = []
    missed = False
    for text in filter(_MATTERS.search, map(_normal, abilities)):
        try:
            if ways or not (is_basic or start):
                raise Unread
            ways = [(*start, *way) for way in _ability(text, is_basic)]
        except Unread:
            missed = True
    # It may come into play without using an Ability that has a price.
    if start and not any(way[1].startswith(("each turn", "draw")) for way in ways):
        ways.append(start)
    return summed(ways, missed)


def _normal(text: str) -> str:
    # What is ruled out after these words is ruled out of both kinds.
    text = text.replace("Basic Pokémon or Evolution card (", "Pokémon (")
    text = re.sub(
        r"( you find there)? \((?:except|excluding) (?:for )?([^()]+)\)", r" other than \2\1", text
    )
    return " ".join(plain(text).split())


def _stadium(text: str) -> list[Steps]:
    found = re.fullmatch(r"Once during each player's turn, that player may (.+)", text)
    if not found:
        raise Unread
    text = re.sub(r"\b(?:their|his or her)\b", "your", found[1]).replace("they have", "you have")
    text = re.sub(r"(?:that player|they) shuffles?", "shuffle", text)
    (way, *_) = _CLAUSES.read(text)
    # Only one Stadium is in play at a time.
    return [("once per turn as stadium", "each turn", "once per turn as stadium use", *way)]


def _ability(text: str, is_basic: bool) -> list[Steps]:
    price = re.match(r"You must ([^.]+) in order to use this Ability\. ", text)
    text = text[price.end() :] if price else text
    found = re.fullmatch(
        r"(?:Once during your (first )?turn, )?"
        r"(when you play this Pokémon from your hand (?:onto your Bench|to evolve 1 of your "
        r"Pokémon)"
        r"(?: during your turn)?, )?(?:if ([^,]+), )?you may (?:use this Ability\. )?(.+)",
        text,
        re.I,
    )
    if not found or not (found[2] or text.startswith("Once")):
        raise Unread
    first_turn, on_playing, needed, text = found.groups()
    head = [] if on_playing else ["each turn"]
    if first_turn:
        head.append("until turn 1")
    if needed == "this Pokémon is in the Active Spot" and is_basic:
        # A Basic can start there. Moving Pokémon is not played, so one such Ability is used a turn.
        head += ["once per turn as active", PART]
    elif needed:
        head.append(f"if {_in_play(needed)}")
    ways = _CLAUSES.read(f"{price[1]}. {text}" if price else text)
    if "once per turn as active" in head:
        ways = [tuple(part for part in way if part != "once per turn") for way in ways]
    if on_playing and any("sacrifice this" in way for way in ways):
        raise Unread
    if not any(map(does_something, ways)):
        raise Unread
    return [(*head, *way) for way in ways]


def _in_play(text: str) -> str:
    found = re.fullmatch(r"you have (?:an? |any )?(.+) in play", text)
    if not found:
        raise Unread
    return f"{cards(found[1])} in play"


def cards(phrase: str) -> str:
    """
    >>> cards("Basic Pokémon with 70 HP or less"), cards("Basic Fire Energy card or a Supporter")
    ('type:basic&hp0-70', 'type:basic-energy&fire + type:supporter')
    """
    mixed = phrase.removeprefix("in any combination of ")
    joint = r",? (?:or|and) (?:an? )?(?!less)" if mixed != phrase else r",? or (?:an? )?(?!less)"
    options = [_needs(option) for option in re.split(joint, mixed)]
    # In "Fire or Water Pokémon" the last word belongs to both.
    if any(len(needs) == 1 and needs[0].title() in ENERGY_LETTERS for needs in options):
        raise Unread
    # A VMAX, a VSTAR and a V-UNION are Pokémon V too.
    grown = [
        [kind if need == "v" else need for need in needs]
        for needs in options
        if "v" in needs and "basic" not in needs
        for kind in ("vmax", "vstar", "v-union")
    ]
    return typed(*options, *grown)


def _needs(phrase: str) -> list[str]:
    phrase, _, barred = phrase.partition(" other than ")
    lacking = _needs(barred.replace("-ex", " ex")) if barred else []
    needs = [f"non-{need}" for need in lacking if not need.endswith("named EX")]
    if len(needs) > 1:
        raise Unread
    for ending, need in _ENDINGS.items():
        if found := re.search(ending + "$", phrase):
            needs.append(found.expand(need))
            phrase = phrase[: found.start()]
    phrase = rest = re.sub(r"(?:^| )(?:other )?cards?$", "", phrase)
    kinds: list[str] = []
    while rest:
        found = _KIND.match(rest)
        if not found:
            is_name = re.fullmatch(r"[A-Z][\w'-]+(?: [A-Z][\w'-]+)*", phrase)
            if not is_name or re.search("Pokémon|Energy|Fossil|Machine|Baby", phrase):
                raise Unread
            return [called(phrase), *needs]
        kinds += _KINDS[found[1]] if found[1] else [f"named {found[2]}"]
        rest = rest[found.end() :]
    if "basic" in kinds and "energy" in kinds:
        kinds = ["basic-energy" if kind == "basic" else kind for kind in kinds if kind != "energy"]
    elif "basic" in kinds:
        kinds = [kind for kind in kinds if kind != "pokemon"]
    return kinds + needs


def _several(text: str) -> list[tuple[str, str]]:
    """Each count and set of a list such as "an Item card and up to 2 Energy cards"."""
    found = []
    for item in re.split(r"(?:,? and|,) (?=an? |up to |\d)", text):
        match = re.fullmatch(r"(?:up to )?(\d+|an?|any number of) (.+)", item)
        if not match:
            raise Unread
        found.append((match[1], cards(match[2])))
    return found


def _search(found: re.Match[str]) -> list[str]:
    forms = {"bench": "fetch {}", "discard": "search {} to discard", "top": "search {} to top"}
    form = next((form for word, form in forms.items() if word in found[2].lower()), "search {}")
    most = str(_BENCH - 1) if form.startswith("fetch") else "60"
    options = re.split(r" or (?=\d|up to)", found[1])
    return [
        ", ".join(
            form.format(some(most if count == "any number of" else count, wanted))
            for count, wanted in _several(option)
        )
        for option in options
    ]


def _look(seen: str, taken: str, rest: str) -> str:
    (count, wanted), *more = _several(taken)
    words = {"lost zone": "exile", "discard": "discard", "bottom": "bottom", "shuffle": "shuffle"}
    place = next((place for word, place in words.items() if word in rest.lower()), "top")
    count = seen if count == "any number of" else count
    return f"look {seen}, take {among(count, wanted)}, {place} rest" + (f", {PART}" if more else "")


def _other(text: str) -> tuple[int, str]:
    said = sentence(text)
    is_extra = re.fullmatch(
        r"If [^,]+, (?:you may )?(?:draw|attach|heal) .*|Attach the other .*", said
    )
    is_harmless = re.fullmatch(
        r"(?:Heal|Look at your face-down|Each player reveals|Your opponent (?:reveals|shuffles"
        r"|discards"
        r"|draws)|Discard a Stadium|(?:If you do, )?your Active Pokémon recovers"
        r"|During this turn, your"
        r" Pokémon can't attack|You may switch|This power can't be used if).*",
        said,
        re.I,
    )
    if not is_extra and not is_harmless:
        raise Unread
    return len(said), PART if _MATTERS.search(said) or "the other" in said else ""


_THEM = r"(?:it|them|that card|those cards)"
_SHOWN = rf"(?:,? (?:and )?(?:reveal {_THEM}|show {_THEM} to your opponent))?"
_REST = (
    r"(?:\.|,)? (?:and |then,? )?(Shuffle the other cards? back into your deck|Discard the "
    r"other cards?"
    r"|Shuffle the other cards and put them on the bottom of your deck"
    r"|(?:put )?the (?:other|rest)(?: cards?)? (?:in the Lost Zone|on the bottom of your deck"
    r"|back on top of your deck))"
)
_ONLY = r"You can (?:use|play) this card only"
_PATTERNS: list[tuple[str, Meaning]] = [
    (r"If you go first, you may (?:use|play) this card during your "
    r"first turn", "even on the first turn"),
    (rf"{_ONLY} during your first turn", "until turn 1"),
    (r"You can't (?:use|play) this card during your first turn", "from turn 2"),
    (rf"{_ONLY} when it is the last card in your hand", "if at most 1 any in hand"),
    (
        rf"(?:{_ONLY} if you )?discard (\d+|an?|another) (?:of the )?([^.]*?cards?) (?:from|in) "
        r"your hand"
        r"(?: in order to (?:use this Ability|play this card)|(?=\. If you do))?",
        lambda m: f"discard {among(m[1], cards(m[2]))}",
    ),
    (r"discard {N} ([^.]*?cards?) from your hand in order to "
    r"draw a card", lambda m: f"discard {among(m[1], cards(m[2]))}, draw 1"),
    (
        r"attach an? ([^.]+? Energy card) from your hand to this Pokémon\. If you attached Energy "
        r"to a Pokémon in this way",
        lambda m: f"exile 1 {cards(m[1])} from hand",
    ),
    (r"put 1 damage counter on this Pokémon", PART),
    (
        r"If you drew any cards in this way, shuffle this Pokémon and all attached cards into "
        r"your deck",
        f"sacrifice this, {PART}",
    ),
    (r"switch your Active Pokémon with 1 of your Benched Pokémon", "if 2 type:pokemon in play"),
    (r"Before drawing cards, you may discard any number of cards from your hand", PART),
    (
        r"shuffle your hand and put it on the bottom of your deck(?=\. If you put any)",
        "bottom 1, bottom hand",
    ),
    (
        r"Count the cards in your hand, shuffle those cards into your deck, then draw that many "
        r"cards plus 1",
        lambda m: [*new_hands("shuffle", 9, 1), "draw to 1"],
    ),
    (
        r"discard (\d) cards from the top of your deck\. If a player discarded any (\w+ cards) in "
        r"this way, they put those \2 into your hand",
        lambda m: f"look {m[1]}, take {m[1]} {cards(m[2])}, discard rest",
    ),
    (r"look at the top card of your deck\. You may discard that card", "surveil 1"),
    (r"look at the top (\d) cards of your deck and discard any number of them\. Put the other "
    r"cards back in any order", r"surveil \1"),
    (r"(?:each player )?discards? (?:your|their) hand", "discard hand"),
    (r"(?:each player )?shuffles? (?:your|their|his or her) hand into "
    r"(?:your|their|his or her) deck", "shuffle hand"),
    (r"(?:each player )?shuffles? (?:your|their) hand and puts? it on the bottom of "
    r"(?:your|their) deck", "bottom hand"),
    (r"put {N} cards? from your hand on the bottom of your deck(?: in any order)?", r"bottom \1"),
    (r"If you do|If (?:you|either player) put (?:any|\d) cards on the bottom of \w+ deck in "
    r"this way", ""),
    (r"(?:each player )?draws? a card for each of (?:your|their|his or her) remaining "
    r"Prize cards", "draw prizes"),
    (r"draw a card for each of your (.+?) in play", lambda m: f"draw 1 for each {cards(m[1])}"),
    (r"(?:you may )?draw cards until you have (\d+) cards in your hand", r"draw to \1"),
    (r"(?:each player |you (?:may )?|have each player )?draws? {N} cards?", r"draw \1"),
    (r"discard the top (?:(\d+) )?cards? (?:of|from) your deck", r"mill \1"),
    (
        rf"search your deck for ([^.]+?){_SHOWN},? (?:and )?"
        rf"(put {_THEM} into your hand|put {_THEM} onto your Bench|discard {_THEM}"
        rf"|shuffle your deck, then put {_THEM} on top of it(?: in any order)?)",
        _search,
    ),
    (
        rf"search your deck for up to 2 (.+?) of different types{_SHOWN}, and put 1 of them into "
        r"your hand",
        lambda m: f"search {cards(m[1])}",
    ),
    (r"shuffle your deck(?: afterward)?", ""),
    (
        r"look at the top (\d+) cards of your deck(?:,| and|\.) put ((?:up to )?\d+) of them into "
        rf"your hand{_REST}",
        lambda m: _look(m[1], f"{m[2]} cards", m[3]),
    ),
    (
        r"look at the top (\d+) cards of your deck(?:\. You may|,) reveal ([^.]+?) you find "
        r"there,? "
        rf"and put {_THEM} into your hand{_REST}",
        lambda m: _look(m[1], m[2], m[3]),
    ),
    (
        # In a shuffled deck, the bottom cards are as good as the top ones.
        r"look at the bottom (\d+) cards of your deck\. You may reveal ([^.]+?) you find there "
        rf"and put {_THEM} into your hand\. (Shuffle the other cards back into your deck)",
        lambda m: f"shuffle, {_look(m[1], m[2], m[3])}",
    ),
    (r"look at the top (\d+) cards of your deck and put them back (?:on top of your deck )?in "
    r"any order", r"reorder \1"),
    (
        r"look at the top card of your deck\. You may put that card into your hand\. "
        r"If you don't, discard that card and draw a card",
        "surveil 1, draw 1",
    ),
    (
        r"put ((?:up to )?(?:\d+|an?) [^.]+?) from your discard pile into your hand",
        lambda m: ", ".join(f"recover {number(n)} {wanted}" for n, wanted in _several(m[1])),
    ),
    (r"You can't use more than 1 [^.]*Ability[^.]*turn", "once per turn"),
]  # fmt: skip
_CLAUSES = Clauses(_PATTERNS, _other)
