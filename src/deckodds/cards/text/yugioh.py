"""Yu-Gi-Oh!'s card text, which since 2011 is written `condition: cost; effect`."""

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
    does_something,
    new_hands,
    sentence,
    some,
    summed,
    typed,
)

RACES = (
    "aqua", "beast-warrior", "winged beast", "divine-beast", "beast", "creator god", "cyberse",
    "dinosaur", "dragon", "fairy", "fiend", "fish", "illusion", "insect", "machine", "plant",
    "psychic", "pyro", "reptile", "rock", "sea serpent", "spellcaster", "thunder", "warrior",
    "wyrm", "zombie",
)  # fmt: skip
_WORDS = (
    *RACES, "dark", "divine", "earth", "fire", "light", "water", "wind", "monster", "spell", "trap",
    "tuner", "ritual", "pendulum", "effect", "normal", "flip", "gemini", "spirit", "union", "toon",
    "field", "equip", "continuous", "quick-play", "counter", "card",
)  # fmt: skip
_WORD = re.compile(rf'(non-)?(?:({"|".join(_WORDS)})s?(?:-Type)?|"([^"]+)")(?: |$)', re.I)
_MATTERS = re.compile(
    r"\b[Dd]raws? (?!Phase)|[Ee]xcavate|\b[Aa]dd [^;:]*(?<!Extra )Deck|[Tt]ake [^;:]* from "
    r"your Deck"
    r"|[Ss]end [^;:]* from your Deck to the G|add, from the Deck|from your Deck, face-up\..*add"
)
# Whatever else takes a card from the deck is never read.
_FROM_THE_DECK = re.compile(r"from (?:your|the) (?:(?!into|to )[\w/-]+,? ){0,4}?(?<!Extra )Deck")
# What a card forbids for the turn, of all that is played here.
_BANS = {
    r'cannot Special Summon(?! (?:monsters )?from the Extra| ")': "not with special",
    r"cannot Set cards": "not with type:trap",
}
_ONCE = re.compile(r"You can only (?:activate 1|use (?:this|each|1|the)) .* (?:per|each) turn")
_SUMMONED = re.compile(
    r"(?:If|When) this card is "
    r"(?:Summoned|Normal(?: Summoned)?(?:,? (?:or )?(?:Flip|Special|Pendulum)(?: Summoned)?)*"
    r"(?<=Summoned)(?: or flipped face-up)?)"
)
_IN_MAIN_PHASE = re.compile(r"Once per turn|(?:Once per turn, d|D)uring (?:your|the) Main Phase")
# Limits on what is never played here anyway.
_NO_LIMIT = re.compile(
    r"(?:for the rest of this turn(?: after this card resolves)?, )?(?:you cannot (?:Special Summon"
    r"|conduct your Battle"
    r"|declare an attack|attack)|(?:your opponent|neither player) takes? "
    r"|any damage)(?:(?!draw|Normal Summon|activate (?!this))[^.])*",
    re.I,
)
# Anywhere on a card, these forbid or undo more than is understood.
_SPOILS = re.compile(
    r"[Yy]ou cannot (?:draw|add|activate|Normal|Summon|use)|Activate (?:this card )?(?:only"
    r"|by|when|if)"
    r"|can only (?:be activated|activate this card)|[Ss]kip your (?:next )?Draw"
    r"|End Phase[^.]*(?:discard|entire hand|or destroy this card)"
)
# Some cards have these in their names, and say that they are not treated as such.
_WITH_LOOKALIKES = {"Armed Dragon", "Crystal", "Cyber", "Fusion", "Puppet", "Valkyrie", "Volcanic"}
_SUMMON = "once per turn as summon"


def read(types: frozenset[str], level: int | None, text: str) -> Reading:
    """
    >>> read(frozenset({"spell"}), None, "Discard 1 Level 8 monster; draw 2 cards.").effect
    'discard 1 type:monster&level8, draw 2'
    """
    if "normal" in types or "includes any of these effects" in text:
        return Reading()
    sentences = _sentences(text.replace("Graveyard", "GY"))
    missed = any(_FROM_THE_DECK.search(said) and not _MATTERS.search(said) for said in sentences)
    if not _MATTERS.search(text):
        return summed([], missed)
    missed |= "to your hand instead" in text
    once = ("once per turn",) if _ONCE.search(text) else ()
    ways: list[Steps] = []
    if _SPOILS.search(text):
        return Reading(None, "none")
    for at, said in enumerate(sentences):
        if not _MATTERS.search(said):
            continue
        try:
            if at + 1 < len(sentences) and _goes_on(sentences[at + 1]):
                raise Unread
            if "monster" in types:
                found = _monster(said, _arrivals(types, level, text), once)
            else:
                found = _spell(said, types, once, is_first=_is_first(sentences[:at]))
            ways += [(*way, *_bans(said, sentences)) for way in found]
        except Unread:
            missed = True
    ways = [way for way in ways if does_something(way)]
    if "You can only activate 1" in text:
        limit = "once per turn as activation"
        ways = [(limit, *way) if way[0] == "each turn" else way for way in ways]
    # A card that stays could use both of these, and is played for one.
    missed |= "monster" not in types and len({"each turn" in way for way in ways}) > 1
    if "monster" not in types and any("each turn" not in way for way in ways):
        ways = [way for way in ways if "each turn" not in way]
    return summed(ways, missed or not ways)


def _bans(said: str, sentences: list[str]) -> Steps:
    """One that is part of another effect does not bind this one."""
    binding = " ".join([said, *(other for other in sentences if not re.search("[:;]", other))])
    return tuple(part for ban, part in _BANS.items() if re.search(ban, binding))


def _sentences(text: str) -> list[str]:
    """Bulleted choices stay with the sentence that offers them."""
    found = []
    for line in re.sub(r"\.?\s*●", " ●", text).splitlines():
        line = line.strip()
        while line:
            found.append(sentence(line))
            line = line[len(found[-1]) + 1 :].strip()
    return found


def _goes_on(said: str) -> bool:
    """Whether a sentence still belongs to the effect before it."""
    return bool(
        re.match(
            r"Then|Otherwise|If (?:you do|it|not|that|they)|This turn|For the rest|You must|It "
            r"|Th(?:at|ose) ",
            said,
        )
        or (
            re.match(
                r"(?:During|At) the End Phase|You can only activate this effect|This effect", said
            )
            and ":" not in said
        )
        or re.search(r"must .* to (?:activate|resolve|use) .*this effect", said)
    ) and not _NO_LIMIT.fullmatch(said)


def _is_first(before: list[str]) -> bool:
    return all(
        said.startswith(("(", "You can activate this card the turn it was Set"))
        or _ONCE.match(said)
        for said in before
    )


def _arrivals(types: frozenset[str], level: int | None, text: str) -> list[Steps]:
    """The ways for a monster to get from hand to the field. The first may be its Normal Summon."""
    found: list[Steps] = []
    barred = re.search(r"[Cc]annot be Normal Summoned|Must (?:first )?be", text)
    if level is not None and level <= 4 and not barred and types.isdisjoint(_NEVER_IN_HAND):
        found.append((_SUMMON,))
    if re.search(
        r"(?:^|\. )If you control no monsters, you can Special Summon this card "
        r"\(from your hand\)\.",
        text,
    ):
        found.append(("once per turn as special", "if no type:monster in play"))
    return found


_NEVER_IN_HAND = {"ritual", "fusion", "synchro", "xyz", "link", "gemini", "spirit"}


def _monster(said: str, arrivals: list[Steps], once: Steps) -> list[Steps]:
    when, _, text = said.partition(": ") if re.match(r"[^;●]*: ", said) else ("", "", said)
    from_hand = re.fullmatch(
        r"You can (?:discard this card(?: to the GY)?|send this card from your "
        r"hand(?: or (?:face-up )?field)? to the GY); (.+)",
        text,
    )
    if from_hand and (not when or when == "During your Main Phase"):
        return [(*once, "discard this", *way) for way in _steps(from_hand[1])]
    tributed = re.fullmatch(r"You can Tribute this card; (.+)", text)
    if tributed and not when and (_SUMMON,) in arrivals:
        return [(_SUMMON, "then cost 0", *once, "sacrifice this", *_steps(tributed[1])[0])]
    if _SUMMONED.fullmatch(when) and (_SUMMON,) in arrivals:
        return [(_SUMMON, *way) for way in _steps(text)]
    if _IN_MAIN_PHASE.fullmatch(when) and arrivals:
        return [(*way, *_each_turn(text, once)) for way in arrivals]
    raise Unread


def _spell(said: str, types: frozenset[str], once: Steps, *, is_first: bool) -> list[Steps]:
    when, _, text = said.partition(": ") if re.match(r"[^;●]*: ", said) else ("", "", said)
    stays = not types.isdisjoint({"field", "continuous"})
    if "trap" in types:
        if when or stays or not is_first:
            raise Unread
        # It must be Set for a turn.
        return [
            ("then cost 0 from next turn", *once, "sacrifice this", *way) for way in _steps(text)
        ]
    if stays and _IN_MAIN_PHASE.fullmatch(when):
        return [_each_turn(text, once or (("once per turn",) if "field" in types else ()))]
    if "equip" in types or not is_first or stays != (when == "When this card is activated"):
        raise Unread
    if when.startswith("If you control no monsters") and re.fullmatch(
        r"[\w ]+ monsters(?: in your Main Monster Zone)?", when
    ):
        return [(*once, "if no type:monster in play", *way) for way in _steps(text)]
    if when and not stays:
        raise Unread
    return [(*once, *way) for way in _steps(text)]


def _each_turn(text: str, once: Steps) -> Steps:
    first, *others = _steps(text)
    return ("each turn", *once, *first, *([PART] if others else []))


def _steps(text: str) -> list[Steps]:
    head, *choices = text.split(" ● ")
    if not choices:
        ways = _CLAUSES.read(text)
    else:
        offer = re.fullmatch(
            r"(.*?)(?:You can |, then )?[Aa]ctivate 1 of these effects(?:, but skip your next "
            r"Battle Phase after activation)?[;.:]?",
            head,
        )
        if not offer:
            raise Unread
        ways = []
        for choice in filter(_MATTERS.search, choices):
            try:
                ways += _CLAUSES.read(f"{offer[1]}; {choice}" if offer[1] else choice)
            except Unread:
                ways.append((PART,))
    missed = (PART,) if (PART,) in ways else ()
    ways = [(*way, *missed) for way in ways if does_something(way)]
    if not ways:
        raise Unread
    return ways


def cards(phrase: str, but: str | None = None) -> str:
    """
    >>> cards('Level 4 or lower "Lightsworn" monster', "Lumina")
    'type:"named Lightsworn&monster&level0-4&non-called-lumina"'
    """
    every = [f"non-{called(but)}"] if but else []
    if found := re.fullmatch(
        r'(?:"([^"]+)",? or 1 )?(\w+(?:/\w+)?) that mentions (?:it|"([^"]+)"),?', phrase
    ):
        name = found[3] or found[1]
        if not name:
            raise Unread
        mentioning = [
            [*needs, "mentions" + called(name).removeprefix("called")] for needs in _needs(found[2])
        ]
        options = ([[called(found[1])]] if found[1] else []) + mentioning
    else:
        pieces = re.split(r',? or 1 |(?<=monster) or (?="[^"]+"$)', phrase)
        options = [needs for piece in pieces for needs in _needs(piece)]
    return typed(*([*needs, *every] for needs in options))


def _needs(phrase: str) -> list[list[str]]:
    if found := re.fullmatch(r'"([^"]+)"', phrase):
        return [[called(found[1])]]
    numbers = []
    if found := re.match(r"Level (\d+)(?: or (lower|higher))? ", phrase):
        numbers.append("level" + _range(found[1], found[2]))
        phrase = phrase[found.end() :]
    phrase, _, stats = phrase.partition(" with ")
    for stat in stats.split(" and ") if stats else ():
        found = re.fullmatch(r"(\d+)(?: or (less|more))? (ATK|DEF)", stat)
        if not found:
            raise Unread
        numbers.append(found[3].lower() + _range(found[1], found[2]))
    either = re.fullmatch(r"(.*)Spells?/Traps?(?: Cards?)?", phrase)
    phrases = [either[1] + "Spell", either[1] + "Trap"] if either else [phrase]
    return [[*_words(one), *numbers] for one in phrases]


def _range(value: str, side: str | None) -> str:
    if side is None:
        return value
    return f"0-{value}" if side in ("lower", "less") else f"{value}-9999"


def _words(phrase: str) -> list[str]:
    needs = []
    while phrase:
        found = _WORD.match(phrase)
        if not found:
            raise Unread
        need = f"named {found[3]}" if found[3] else found[2].lower().replace(" ", "-")
        if need != "card":
            needs.append(f"non-{need}" if found[1] else need)
        if found[3] in _WITH_LOOKALIKES:
            needs.append("non-lookalike")
        phrase = phrase[found.end() :]
    kind = next((kind for kind in ("spell", "trap") if kind in needs), None)
    return [f"normal-{kind}" if need == "normal" and kind else need for need in needs]


def _other(text: str) -> tuple[int, str]:
    """Only an extra that may be declined is passed over, with all that follows it."""
    if re.match(r"(?:(?:or )?if [^,]+, )?you can ", text):
        matters = _MATTERS.search(text) or _FROM_THE_DECK.search(text) or "instead" in text
        return len(text), PART if matters else ""
    if _NO_LIMIT.fullmatch(text):
        return len(text), ""
    raise Unread


_CAN = r"(?:you can )?"
_SOME = r"(?:up to )?(\d) "
_BUT = r'(?:, except "([^"]+)",?)?'
_DECK = r"from your Deck(?: or GY)?"


def _search(count: str, phrase: str, but: str | None, place: str = "") -> str:
    first, *second = re.split(r" and(?:/or)? (?=1 )", phrase)
    steps = [f"search {some(count, cards(first, but))}{place}"]
    steps += [f"search {cards(other[2:], but)}{place}" for other in second]
    return ", ".join(steps)


_PATTERNS: list[tuple[str, Meaning]] = [
    (rf"(?:{_CAN}|each player )draws? (\d) cards?", r"draw \1"),
    (
        r"both players discard as many cards as possible from their hands, then each player draws "
        r"the same number of cards they discarded",
        lambda m: new_hands("discard", 7),
    ),
    (
        r"shuffle any number of cards from your hand into the Deck, then draw that same number of "
        r"cards",
        lambda m: [f"bottom {count}, shuffle, draw {count}" for count in range(1, 7)],
    ),
    (r"draw until you have (\d) cards in your hand", r"draw to \1"),
    (rf"{_CAN}add {_SOME}([^;]+?){_BUT} {_DECK} to your "
    rf"hand{_BUT}", lambda m: _search(m[1], m[2], m[3] or m[4])),
    (rf"{_CAN}add {_DECK} to your hand, {_SOME}([^;]+?){_BUT}(?=$"
    r"|, then)", lambda m: _search(m[1], m[2], m[3])),
    (rf"{_CAN}add to your hand,? (?:or Set )?(1) (?:of your )?([^;]+?) "
    rf"(?:{_DECK}|that is banished or in your Deck or "
    rf"GY){_BUT}", lambda m: _search(m[1], m[2], m[3])),
    (
        rf"{_CAN}take (1) ([^;]+?) {_DECK}{_BUT},? and either "
        r"(?:activate it or add it to your hand|add it to your hand or "
        r"(?:Special Summon|Set|send) it[\w ]*)",
        lambda m: _search(m[1], m[2], m[3]),
    ),
    # A search may find nothing, so it cannot stand for a cost, which a semicolon follows.
    (rf"{_CAN}send {_SOME}([^;]+?){_BUT} from your Deck to the "
    rf"GY{_BUT}(?!;)", lambda m: _search(m[1], m[2], m[3] or m[4], " to discard")),
    (rf"{_CAN}send the top (?:(\d+) )?cards? of your Deck to the GY", r"mill \1"),
    (r"banish (?:(\d+) cards from the top|the top (\d+) cards) of your Deck, "
    r"face-down", lambda m: f"exile {m[1] or m[2]}"),
    (
        r"excavate the top (\d) cards of your Deck, add 1 of them to your hand, also, after that, "
        r"shuffle the rest back into your Deck",
        r"look \1, take 1, shuffle rest",
    ),
    (rf"(?:{_CAN}|each player )discards? (\d) (?!other)([^;,]+?)(?: from your "
    r"hand)?(?=[;,]|$)", lambda m: f"discard {among(m[1], cards(m[2]))}"),
    (
        rf"(?:{_CAN}|each player )sends? (\d) (?:other )?([^;,]+?) from (?:your|their) "
        r"hand(?: or (?:face-up )?field)? to the GY",
        lambda m: f"discard {among(m[1], cards(m[2]))}",
    ),
    (rf"{_CAN}banish (\d) ([^;,]+?) from your "
    r"hand(?: or (?:face-up )?field)?", lambda m: f"exile {among(m[1], cards(m[2]))} from hand"),
    (r"shuffle (\d) ([^;,]+?) from your hand into "
    r"the Deck", lambda m: f"bottom {among(m[1], cards(m[2]))}, shuffle"),
    (r"place (\d) cards? from your hand on the bottom of (?:the|your) Deck", r"bottom \1"),
    (r"place (\d) cards? from your hand on (?:the )?top of (?:the|your) Deck", r"put back \1"),
    (rf"{_CAN}pay \d+ (?:LP|Life Points)|(?:your opponent gains|gain) \d+ (?:LP|Life Points)"
    r"|banish the top card of your opponent's Deck", ""),
]  # fmt: skip
_CLAUSES = Clauses(
    _PATTERNS, _other, r"(?:,? and if you do, |, then,? |, also,? |,? and |; |, (?=or if)|$)"
)
