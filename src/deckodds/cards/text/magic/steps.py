"""What a Magic spell or ability does, as steps."""

import re

from deckodds.cards.text.magic.mana import SYMBOLS, choices, mana_ability
from deckodds.cards.text.magic.sets import BASIC_TYPES, cards, condition, permanents
from deckodds.cards.text.reading import (
    PART,
    Clauses,
    Meaning,
    Steps,
    Unread,
    among,
    does_something,
    new_hands,
    number,
    sentence,
    some,
)

NEEDS_A_TARGET = "if type:creature in play"
# Stands for a Clue, until it is known whether the card can keep one.
CLUE = "draw with a Clue"
# Text that might matter to a deck that is played alone.
_MATTERS = re.compile(
    r"\badds? (?:\{|\d|X|an? |that|mana)|\bdraws? (?!step)|\bsearch(?:es)? your library"
    r"|Treasure token|Eldrazi mana token"
    r"|cycling\b|\btransmute\b|additional lands?|less to cast|\b(?:scry|surveil|investigate)\b"
    r"|(?:look at|reveal|exile|from) (?:cards from )?the top .{0,20}your library"
    r"|\buntap .{0,20}(?:land|Forest|Island|Swamp|Mountain|Plains)s?\b|\btap .{0,20} for mana"
    r"|(?:land|permanent) cards? from your hand onto|^(?:convoke|delve|affinity|improvise)\b"
    r"|\b(?:cascade|connives?|discover|explores?|has improvise|Blood token|Powerstone|Lander)\b"
    r"|^(?:hideaway|dredge|learn)\b|\bseek |each player searches"
    r"|look at the top .{0,12} of target player's library"
    r"|\buntap (?:another |up to \d )?target (?:legendary )?(?:permanent|artifact(?! creature))"
    r"|\blands? (?:cards? )?from (?:your|a) graveyard|enter untapped|copy of (?:target|any) land"
    r"|~ from your (?:hand onto|graveyard to) the battlefield tapped|^\{\d\}: Put ~ from your hand",
    re.I,
)
_ONLY_MENTIONED = re.compile(
    r"(?:whenever|if|when) [\w ]{1,20} (?:draws?|scry|surveil) [^,]*,", re.I
)
# Text that may take cards or mana away, or forbid something. It is never passed over unread.
_DRAWBACK = re.compile(
    r"\b(?:discards?|sacrifices?|exiles?|shuffles?|skips?|unless|only|otherwise|instead|returns?"
    r"|destroy|lose the game|end the turn|(?:don't|doesn't) untap|if you don't|gains? control"
    r"|can't (?:cast|play|draw|search|activate)|library|your hand|pay|tap (?:all|~)|mills?"
    r"|(?:each|all) (?:other |non-?\w+ )?creatures?|no more than|roll|enter tapped|tear|himself"
    r"|can't be 0|target (?:opponent who|that was)|~'s (?:owner|controller)|another player"
    r"|(?<!may )transform)\b",
    re.I,
)
_OPPONENTS_LOSS = re.compile(
    r"(?:each|target) opponent (?:discards|sacrifices|mills|loses|gets|reveals) [^,.]*", re.I
)
_UPGRADE = re.compile(r"(?:then )?if (?!you do\b|you don't)[^.]*|[^.]* instead if [^.]*", re.I)
_COSTLY = re.compile(
    r"\b(?:discard|sacrifice|lose the game|end the turn|exile|skip|bottom)\b|(?<!may )transform ~",
    re.I,
)
# These repeat or add to whatever else the card does, or reach the deck in some other way.
_MORE = re.compile(
    r"repeat this process|do the same|an additional time|copies of ~|\bcopy (?:it|that|target)"
    r"|^(?:Storm|Splice|Replicate|Buyback|Jump-start|Entwine|Harmonize|Casualty|Warp|Offspring"
    r"|Unearth|Escape|Embalm|Eternalize|Encore|Squad|Blitz|Dash|Madness|Disturb|Persist|Undying"
    r"|Myriad|Conspire|Demonstrate|Cipher|Emerge|Spectacle|Surge|Prototype|Cleave|Escalate|Gift"
    r"|Mayhem|Sneak|Impending|Haunt|Recover|Freerunning|Assist|Undaunted|Paradigm|Ripple)\b"
    r"|\b[Uu]ntap (?:~|target (?!attacking)|up to|all)|(?<!then )untap it\b"
    r"|rather than pay|without paying|^You may play that card|has miracle|[Ss]pend mana as though"
    r"|[Ff]irebending|the monarch|the initiative|[Vv]enture into|Ring tempts|[Mm]anifest|spellbook"
    r"|[Cc]reate \w+ (?:tapped )?(?!Food)[A-Z][a-z]+ token|\byour library"
    r"|target land\. Its controller may search"
    r"|\b(?:[Mm]ill|[Tt]arget player mills) |mana pool|play a \w+ land"
    r"|(?:every|all|the) basic land types? (?!among)|becomes that type|^Enchanted land is an? "
)
_HELPS_A_CREATURE = re.compile(
    r"(?:until end of turn, )?target creature(?: you control)? (?:gains?|gets \+|can't be blocked)"
    r"|(?:untap|put an? \+1/\+1 counter on) target creature(?: you control)?(?:$| and)",
    re.I,
)
_NO_REAL_TARGET = re.compile(
    r"(?:any|up to \d+|any number of) (?:other )?targets?|target (?:player|opponent)(?!')", re.I
)
# A clause with one of these governs the rest of its sentence.
_GOVERNS = re.compile(
    r'\b(?:if|when|whenever|may|for each|until|at the|where|player|opponent)\b|"', re.I
)
_NEXT_STEP = re.compile(r",? (?:and|then) (?=(?:you )?(?:draw|scry|surveil|add|search|create) )")
_ANYONE = re.compile(
    r"(?:target player|each player(?: may)?|you and target opponent each) "
    r"(?=(?:draw|discard|shuffle|searche|scrie|scry|create|loses \d life and draw)s?\b)[^.]*",
    re.I,
)
_THIRD_PERSON = re.compile(r"\b(draw|discard|shuffle|put|create|lose|gain|mill|reveal)s\b")


def matters(text: str) -> bool:
    return bool(_MATTERS.search(_ONLY_MENTIONED.sub("", text)))


def adds_more(text: str) -> bool:
    """Whether this would matter on a card that draws, searches or makes mana."""
    return bool(_MORE.search(text)) and "each other player's untap" not in text


def steps(text: str) -> list[Steps]:
    """
    >>> steps("Scry 2, then draw 2 cards. You lose 2 life.")
    [('scry 2', 'draw 2')]
    """
    return _CLAUSES.read(_ANYONE.sub(_as_yourself, text))


def _as_yourself(found: re.Match[str]) -> str:
    if re.match(r"target player discards", found[0], re.I) and not matters(found[0]):
        return re.sub("player", "opponent", found[0], count=1)
    text = re.sub(r"^(?:target player|each player(?: may)?|.*? each) ", "", found[0], flags=re.I)
    text = _THIRD_PERSON.sub(r"\1", text).replace("searches", "search").replace("scries", "scry")
    return text.replace("their", "your")


def _other(text: str) -> tuple[int, str]:
    """A clause that no pattern reads is passed over only if it can cost nothing."""
    said = sentence(text)
    following = _NEXT_STEP.search(said)
    if following and not _GOVERNS.search(said[: following.start()]):
        said = said[: following.start()]
    if _UPGRADE.fullmatch(said) and not _COSTLY.search(said) and "target" not in said:
        return len(said), PART if matters(said) or adds_more(said) or "instead" in said else ""
    unquoted = re.sub(r'"[^"]*"', "", said)
    if _DRAWBACK.search(_OPPONENTS_LOSS.sub("", unquoted)) or 'step, sacrifice ~."' in said:
        raise Unread
    meant = [PART] if matters(said) or adds_more(said) else []
    if "target" in _NO_REAL_TARGET.sub("", unquoted).lower():
        if not _HELPS_A_CREATURE.match(said) or unquoted.lower().count("target") > 1:
            raise Unread
        meant.append(NEEDS_A_TARGET)
    return len(said), ", ".join(meant)


def payment(text: str) -> list[str]:
    """The ways to pay a cost that is not mana."""
    text = text[0].lower() + text[1:]
    if re.fullmatch(r"pay (?:\d+ life|life equal to .*)", text):
        return [""]
    if text == "discard your hand":
        return ["discard hand"]
    if found := re.fullmatch(r"(discard|mill) (\d+|an?) cards?( at random)?", text):
        # A random discard takes what there is, but as a cost it must be there.
        if found[3]:
            raise Unread
        return [f"{found[1]} {number(found[2])}"]
    either = re.split(r" or (?=discard|sacrifice|pay)", text)
    if len(either) > 1:
        return [way for option in either for way in payment(option)]
    if found := re.fullmatch(r"discard (\d+|an?) (.+ cards?)", text):
        return [f"discard {among(found[1], cards(found[2]))}"]
    if found := re.fullmatch(r"exile (\d+|an?) (.*cards?) from your hand", text):
        return [f"exile {among(found[1], cards(found[2]))} from hand"]
    if found := re.fullmatch(r"sacrifice (\d+|an?|another) (.+)", text):
        return [f"sacrifice {number(found[1])} {_others(found)}"]
    if found := re.fullmatch(
        r"return (\d+|an?) (.+) you control to (?:its|their) owner'?s'? hands?", text
    ):
        return [f"return {number(found[1])} {permanents(found[2])}"]
    raise Unread


# Stands in a set for the card's own name, which "another" rules out.
ITSELF = "non-ITSELF"


def _others(found: re.Match[str]) -> str:
    phrase = found[2].removeprefix("other ")
    if found[1] == "another" or phrase != found[2]:
        return cards(phrase, ITSELF)
    return permanents(phrase)


_CARDS = r"((?:[^.]*? )??cards?(?: with [^,.]+?| of the chosen type)?)"
_THEM = r"(?:it|them|that card|those cards|the card)"
_REVEAL = rf"(?:,? (?:and )?reveal {_THEM})?"
_SEARCH = rf"(?:you may )?search your library(?: and/or graveyard)? for (?:up to )?{{N}} {_CARDS}"
_PUT = rf"{_REVEAL}(?:, and|,| and|\.) put {_THEM}"
_SHUFFLE = (
    r"(?:,|\.) (?:then shuffle(?: your library)?|If you search your library this way, shuffle)"
)
_PLACE = r"(into your hand|into your graveyard|onto the battlefield tapped|onto the battlefield)"
_TOP = r"(?:look at|reveal) the top (\d+) cards of your library"
_REST = (
    r"(?:\.|,)? (?:and |then )?(?:put )?(?:the rest|the other)(?: of the (?:revealed )?cards)? "
    r"(on the bottom(?: of your library)?(?: in (?:any|a random) order)?|into your graveyard)"
)


def _search(count: str, phrase: str, place: str) -> str:
    both = re.fullmatch(r"(.+ card) and(?:/or)? an? (.+ card)", phrase)
    if both:
        return ", ".join(_search(count, one, place) for one in both.groups())
    wanted = some(count, cards(phrase))
    return {
        "into your hand": f"search {wanted}",
        "into your graveyard": f"search {wanted} to discard",
        "onto the battlefield": f"fetch {wanted}",
        "onto the battlefield tapped": f"fetch {wanted} tapped",
    }[place.lower()]


def _look(seen: str, taken: str, phrase: str, rest: str) -> str:
    count = seen if taken in ("all", "any number of") else str(min(int(number(taken)), int(seen)))
    place = "bottom" if "bottom" in rest else "discard"
    # "A creature card and/or a land card" allows one of each.
    missed = f", {PART}" if re.search("card and(?:/or)? an? ", phrase) else ""
    return f"look {seen}, take {among(count, cards(phrase))}, {place} rest{missed}"


def _optional(found: re.Match[str]) -> list[str]:
    """What is paid for may also be declined."""
    gained = steps(found[2])
    return [
        *(", ".join(filter(None, (paid, *way))) for paid in payment(found[1]) for way in gained),
        "",
    ]


def _conditional(needed: str, text: str) -> list[str]:
    when, ways = condition(needed), steps(text)
    if not any(ways):
        return [""]
    # A drawback cannot be passed by where its condition holds.
    otherwise = "" if all(map(does_something, ways)) or ways == [(PART,)] else f"if not ({when})"
    return [*(", ".join((f"if {when}", *way)) for way in ways), otherwise]


def _added(found: re.Match[str]) -> list[str]:
    options, missed = mana_ability("A" + found[0][1:])
    return [f"{mana.added()}, {PART}" if missed else mana.added() for mana in options]


def _rummage(verb: str, most: int, more: int) -> list[str]:
    paid = [f"{verb} {count}, draw {count + more}" for count in range(1, most + 1)]
    return [*paid, f"draw {more}" if more else ""]


def _draw_for_each(found: re.Match[str]) -> str:
    wanted = cards(found[3], ITSELF) if found[2] else permanents(found[3])
    return f"draw {number(found[1])} for each {wanted}"


def _new_hand(found: re.Match[str]) -> list[str]:
    more = ("plus" in found[1]) - ("minus" in found[1])
    missed = f", {PART}" if "greatest" in found[1] else ""
    return [way + missed for way in new_hands("discard", _MOST_COUNTED - 1, more)]


def _by_greatest(step: str, what: str, phrase: str) -> list[str]:
    """A way for each size that the largest creature may have. `step` has {} for that."""
    sets = {size: cards(phrase, f"{what}{size}-99") for size in range(1, _MOST_COUNTED)}
    return [f"if {each} in play, {step.format(size)}, {PART}" for size, each in sets.items()]


def _untapping(count: int) -> list[str]:
    """The lands' colours are not known here, so their mana is taken to be colourless."""
    return [f"if {count} land in play, add {'{C}' * count}, {PART}", PART]


_MOST_COUNTED = 9
_PATTERNS: list[tuple[str, Meaning]] = [
    (r"you may ((?:sacrifice|discard|pay \d+ life)[^.]*)\. (?:If|When) you do, "
    r"(.*?)(?=\.?$)", _optional),
    (r"(?:you )?draw {N} cards? for each (other )?(.+?) you control", _draw_for_each),
    (
        r"choose a creature type\. (?:Draw a card for each permanent you control of that type"
        r"|Draw X cards and lose X life, where X is the number of creatures they control of the "
        r"chosen type)",
        "draw 1 for each type:chosen",
    ),
    (
        r"discard (?:your hand|all the cards in your hand), then draw (that many cards"
        r"(?: (?:plus|minus) 1)?|cards equal to the greatest number of cards a player discarded "
        r"this way)",
        _new_hand,
    ),
    (
        r"sacrifice any number of lands\. Search your library for up to that many land cards, put "
        r"them onto the battlefield tapped, then shuffle",
        lambda m: [f"sacrifice {n} land, fetch {n} land tapped" for n in range(1, _MOST_COUNTED)],
    ),
    (r"create {N} Eldrazi mana tokens?", lambda m: f"add {'{C}' * int(number(m[1]))}, {PART}"),
    (r"investigate", CLUE),
    (
        r"draw cards equal to the greatest (power|toughness) among ([\w -]+) you control",
        lambda m: _by_greatest("draw {}", m[1], m[2]),
    ),
    (
        r"search your library for up to X basic land cards, where X is the greatest power among "
        rf"creatures you control{_PUT} onto the battlefield tapped{_SHUFFLE}",
        lambda m: _by_greatest("fetch {} basic tapped", "power", "creatures"),
    ),
    # The card that is found may be taken in place of casting it.
    (r"discover (\d+)", rf"dig until type:non-land&cost0-\1, {PART}"),
    (
        r"you may cast a spell with mana value \d or less from your hand without paying its mana "
        r"cost|put any number of creature cards from your hand onto the battlefield",
        PART,
    ),
    (r"untap up to (\d) lands", lambda m: _untapping(int(m[1]))),
    (r"(?:you )?(?:scry|surveil) 0|this ability costs [^.]* less to activate[^.]*", PART),
    (r"draw 0 cards|look at target (?:player|opponent)'s hand|round down each time", ""),
    (r"if there are no \w+ counters on ~, sacrifice it", ""),
    (r"you gain \d+ life for each [^.]+?(?=\.|$)", ""),
    (r"draw a card if (you control [^.]+)", lambda m: _conditional(m[1], "draw a card")),
    (r"(?:you (?:may )?)?draws? {N} (?:additional )?cards?(?!, where)", r"draw \1"),
    (r"if you have fewer than (\d+) cards in hand, draw cards equal to the "
    r"difference", r"draw to \1"),
    (r"(?:you )?(scry|surveil) (\d+)", lambda m: f"{m[1].lower()} {m[2]}"),
    (
        rf"mill (\d+) cards(?:\.|, then) you may put (?:up to )?{{N}} {_CARDS} from among "
        r"(?:them|the milled cards|the cards milled this way) into your hand",
        lambda m: _look(m[1], m[2], m[3], "graveyard"),
    ),
    (r"target player mills {N} cards?", lambda m: [f"mill {number(m[1])}", ""]),
    (r"(?:you (?:may )?)?mills? {N} cards?", r"mill \1"),
    (
        r"(?:you may )?return (?:up to )?{N} ((?:[\w ]+ )?cards?) from your graveyard to your hand",
        lambda m: ", ".join(
            [*(f"recover {number(m[1])} {cards(one)}" for one in re.split(" and an? ", m[2])), PART]
        ),
    ),
    (r"discard {N} cards? at random", r"discard \1 at random"),
    (
        r"discard (\d+) cards unless you discard an? (\w+ card)",
        lambda m: [f"discard {m[1]}", f"discard 1 {cards(m[2])}"],
    ),
    (r"discard a card unless you attacked this turn", f"discard 1, {PART}"),
    (r"discard up to (\d) cards, then draw that "
    r"many cards", lambda m: _rummage("discard", int(m[1]), 0)),
    (
        r"(?:(discard) any number of cards|put any number of cards from your hand on the bottom of "
        r"your library), then draw that many cards( plus 1)?",
        lambda m: [
            f"{way}, {PART}".lstrip(", ")
            for way in _rummage("discard" if m[1] else "bottom", 4, 1 if m[2] else 0)
        ],
    ),
    (r"(?:you )?discard {N} cards?", r"discard \1"),
    (r"discard your hand", "discard hand"),
    (r"shuffle your hand into your library", "shuffle hand"),
    (r"shuffle your hand and graveyard into your library", f"shuffle hand, {PART}"),
    (r"put {N} cards? from your hand on top of your library(?: in any order)?", r"put back \1"),
    (r"put {N} cards? from your hand on the bottom of your library", r"bottom \1"),
    (r"sacrifice (?:\d|an?) lands?|return a land you control to its "
    r"owner's hand", lambda m: payment(m[0])),
    (r"you may play (?:up to )?{N} additional lands? "
    r"this turn", lambda m: ", ".join(["extra land"] * int(number(m[1])))),
    (
        rf"you may put (?:up to )?{{N}} {_CARDS} from your hand onto the battlefield( tapped)?",
        lambda m: f"put {number(m[1])} {cards(m[2])} from hand{m[3] or ''}",
    ),
    (r"(?:you )?create {N} Treasure tokens? for each (.+?) "
    r"you control", lambda m: f"treasure {number(m[1])} for each {permanents(m[2])}"),
    (r"for each (\w+) you control, create a "
    r"Treasure token", lambda m: f"treasure 1 for each {permanents(m[1])}"),
    (r"(?:you )?create (?:a Food token or )?{N} Treasure tokens?", r"treasure \1"),
    (r"add [^.]+(?:\. Spend this mana only [^.]+)", _added),
    (r"add [^.]+", _added),
    (rf"add ({SYMBOLS})", lambda m: choices(m[1])[0].added()),
    (
        rf"{_SEARCH}{_REVEAL},? (?:and )?put 1 onto the battlefield tapped and the (?:other|rest) "
        rf"into your hand{_SHUFFLE}",
        lambda m: f"fetch {cards(m[2])} tapped, search {cards(m[2])}",
    ),
    (
        rf"{_SEARCH}\. Put 1 into your hand and the other into your graveyard{_SHUFFLE}",
        lambda m: f"search {cards(m[2])}, search {cards(m[2])} to discard",
    ),
    (
        rf"{_SEARCH}{_PUT} onto the battlefield tapped{_SHUFFLE}\. Then if you control (\d+) or "
        r"more lands, untap that land",
        lambda m: f"fetch {cards(m[2])} tapped unless {int(m[3]) - 1} land in play",
    ),
    (
        rf"search your library for up to 2 basic land cards that share a land type{_PUT} "
        rf"{_PLACE}{_SHUFFLE}",
        lambda m: [
            _search("2", f"basic {kind.title()} cards", m[1]) for kind in BASIC_TYPES.values()
        ],
    ),
    (rf"{_SEARCH}{_PUT} {_PLACE}(?:{_SHUFFLE}|, shuffle)?", lambda m: _search(m[1], m[2], m[3])),
    (
        rf"{_SEARCH}{_REVEAL}(?:,|\.) then shuffle and put {_THEM} on top(?: of it)?",
        lambda m: f"search {some(m[1], cards(m[2]))} to top",
    ),
    (
        r"choose land or nonland\. Reveal cards from the top of your library until you reveal a "
        r"card of the chosen kind\. Put that card into your hand and the rest on the bottom of "
        r"your library in a random order",
        lambda m: ["dig until land", "dig until type:non-land"],
    ),
    (r"you may shuffle(?: your library)?", "may shuffle"),
    (r"shuffle(?: your library)?", "shuffle"),
    (rf"{_TOP}, then put them back in any order", r"reorder \1"),
    (
        rf"{_TOP}(?:\.|,| and) put (?:up to )?(\d+) of (?:them|those cards) into your hand{_REST}",
        lambda m: _look(m[1], m[2], "card", m[3]),
    ),
    (
        rf"{_TOP}\. (?:you may )?(?:reveal|put) (?:up to )?(\d+|an?|all|any number of) {_CARDS} "
        rf"(?:from among them|revealed this way)(?: and put (?:{_THEM}|the revealed cards))? into "
        rf"your hand{_REST}",
        lambda m: _look(m[1], m[2], m[3], m[4]),
    ),
    (
        r"look at the top card of your library\. If it's an? (.*?card(?: of the chosen type)?), "
        r"you may reveal it and put it into your hand",
        lambda m: f"look 1, take 1 {cards(m[1])}, top rest",
    ),
    (rf"reveal the top card of your library and put {_THEM} into "
    r"your hand", "look 1, take 1, top rest"),
    (
        r"reveal the top card of your library\. If it's a land card, put it onto the battlefield\. "
        r"Otherwise, put that card into your hand",
        f"look 1, take 1, top rest, {PART}",
    ),
    (
        rf"reveal cards from the top of your library until you reveal an? {_CARDS}(?:\.|,) put "
        r"that card into your hand "
        r"and (?:put )?the rest on the bottom of your library in (?:any|a random) order",
        lambda m: f"dig until {cards(m[1])}",
    ),
    (
        r"exile the top (?:(\d+) )?cards? of your library\. "
        r"(?:(until (?:the end of )?your next (?:turn|end step)|until end of turn), )?"
        r"you may play (?:it|them|that card|those cards|cards exiled this way)"
        r"( this turn| until end of turn| until (?:the end of )?your next (?:turn|end step)"
        r"| for as long as it remains exiled)?",
        lambda m: _impulse(number(m[1]), m[2] or m[3] or ""),
    ),
    (r"if (you control [^,]+), ([^.]+)(?<!instead)", lambda m: _conditional(m[1], m[2])),
    (r"(?:you )?(?:gain|lose) (?:\d+ life|life equal to [\w' ]+)|proliferate|exile ~", ""),
    (r"shuffle ~ into its owner's library|if you would lose unspent mana[^.]*", PART),
    (r"activate only (?:as a sorcery|as an instant|during your turn|once each turn)(?: and only "
    r"once each turn)?", ""),
    (r"activate only if ([^.]+?)(?: and only (?:as a sorcery"
    r"|once each turn))?(?=\.|$)", lambda m: f"if {condition(m[1])}"),
    (r"(?:this ability triggers|do this) only once each turn", "once per turn"),
]  # fmt: skip


def _impulse(count: str, until: str) -> str:
    if not until:
        raise Unread
    if "as long as" in until:
        return f"exile {count} to play until next turn, {PART}"
    if "next turn" in until:
        return f"exile {count} to play until next turn"
    return f"exile {count} to play"


_CLAUSES = Clauses(_PATTERNS, _other)
