"""One face of a Magic card, line by line, as the ways to play it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from deckodds.cards.text.magic import abilities
from deckodds.cards.text.magic.abilities import MANA_COST
from deckodds.cards.text.magic.mana import CHOSEN, SYMBOLS, choices, mana_ability
from deckodds.cards.text.magic.sets import BASIC_TYPES, COLOURS, cards, condition, permanents
from deckodds.cards.text.magic.steps import (
    CLUE,
    ITSELF,
    NEEDS_A_TARGET,
    adds_more,
    matters,
    payment,
    steps,
)
from deckodds.cards.text.reading import (
    PART,
    Steps,
    Unread,
    combined,
    does_something,
    number,
    parts,
)
from deckodds.core.cards import TAPPED_IN_A_DUEL

# What follows these belongs to a level, or to a side that is chosen as the card enters.
_LEVEL = re.compile(r"LEVEL \d|STATION \d|\d+\+ \||\{.*\}: Level \d|To solve")
# An unread line like this may undo or forbid whatever else the card does.
_SPOILS = re.compile(
    r"^(?:Cast ~ only|As an additional cost to cast ~|Spend only|If ~ would enter|Play ~ only|Echo|"
    r"Cumulative upkeep|Fading|Vanishing|Phasing|Champion|Epic|Enchant |Skip your|~ can't be cast)"
    r"|(?<!may )sacrifice (?:~|it\b)|(?:return|exile|shuffle|put) ~"
    r"|(?:don't|doesn't) untap(?! during its)"
    r"|you lose the game|^As ~ enters, (?:discard|sacrifice)|draw a card, exile|exiles all"
    r"|^When ~ enters, .*then discard|Otherwise, discard"
    r"|(?:you|players|each player) can't (?:cast|play|draw|search)|gains control of ~"
    r"|~ enters .*\btapped"
    r"|^(?:When ~ enters|At the beginning of (?:your|each)[\w' ]*), (?:you |each player )?"
    r"(?:sacrifices?|discards?|return (?:an?|\d) |exile (?:all|your))|^(?:[\w ]+ )?spells "
    r"(?:you cast )?cost .* more"
    r"|^players can't|counter that spell|destroy that creature|^creatures you control get -"
    r"|^Each land .* untap|^All lands lose|damage to it\.|you lost, sacrifice"
    r"|enters under the control of an opponent|conjure .* library",
    re.I,
)
# The card turns over whether its player likes it or not, and loses what it could do.
_TURNS_OVER = re.compile(r"At the beginning of .*(?<!may )transform (?:~|it)")
# These never happen to a deck that is played alone.
_NEVER = re.compile(
    r"(?:When(?:ever)?|If|At) [^,]*(?:opponent|attack|block|combat|dies|damage|the target"
    r"|graveyard)"
)
_ANOTHER_COST = re.compile(
    r"(?:Flashback|Suspend|Plot|Foretell|Overload|Miracle|Retrace|Rebound)\b"
)
_COSTLY_CYCLING = re.compile(
    r"When you cycle ~, (?!you may)(?:destroy all|each player|all creatures get -|.*each creature"
    r"|shuffle|sacrifice|discard)"
)
# Life is not counted, so an ability that takes much of it is given only so many uses.
_LIFE, _MUCH_LIFE = 20, 4
_MODES = re.compile(r"[Cc]hoose ([123]|1 or both|1 or more|up to 1)(?: —|\. (.*))?")


@dataclass
class Face:
    """`entering` holds a list of options for each thing that happens as the card is played."""

    types: frozenset[str]
    text: str
    conditions: list[str] = field(default_factory=list)
    entering: list[list[Steps]] = field(default_factory=list)
    makes: list[str] = field(default_factory=list)
    lasting: list[str] = field(default_factory=list)
    later: list[Steps] = field(default_factory=list)
    from_hand: list[Steps] = field(default_factory=list)
    missed: bool = False
    spoiled: bool = False
    mana_waits: bool = False
    turns_over: bool = False
    # An unread line repeats or adds to what the card does, if it does anything.
    has_more: bool = False

    @property
    def is_spell(self) -> bool:
        return not self.types.isdisjoint({"instant", "sorcery"})

    def ways(self, start: str) -> list[Steps]:
        """The ways to play it from hand that begin with this part."""
        if self.spoiled:
            return []
        makes = [mana if at == 0 else f"or {mana}" for at, mana in enumerate(self.makes)]
        if makes and (self.mana_waits or "creature" in self.types) and not self._has_haste():
            makes[-1] += " from next turn"
        later = [part for ability in self.later for part in ability]
        head = (start, *self.conditions, *makes, *self.lasting)
        ways = [_with_clues((*head, *entering, *later)) for entering in combined(self.entering)]
        if not any(CHOSEN in part for way in ways for part in way):
            return ways
        barred = re.search(r"choose a color other than (\w+)", self.text)
        letters = [letter for letter, name in COLOURS.items() if not barred or name != barred[1]]
        return [
            tuple(part.replace(CHOSEN, f"{{{letter}}}") for part in way)
            for letter in letters
            for way in ways
        ]

    def bare(self) -> list[Steps]:
        """How a land is played if the rest of its text cannot be: for its costs alone."""
        costs = [options for options in self.entering if not any(map(does_something, options))]
        return [("when played", *way) for way in combined(costs)]

    def _has_haste(self) -> bool:
        return bool(re.search(r"^(?:[\w ]+, )*haste\b", self.text, re.I | re.M))

    def read(self) -> "Face":
        own = [letter for letter, kind in BASIC_TYPES.items() if kind in self.types]
        if own and "~ doesn't untap during your untap step" in self.text:
            self._activated("{T}", f"Add {{{own[0]}}}.", [])
        elif own:
            self.makes.append("makes {" + "/".join(own) + "}")
        lines = _with_modes(self.text.split("\n"))
        for at, (line, modes) in enumerate(lines):
            if _LEVEL.match(line):
                self.missed |= any(matters(rest) for rest, _ in lines[at:])
                break
            try:
                self._line(line, modes)
            except Unread:
                self._leave_out(" ".join([line, *modes]))
        if self.turns_over and "land" not in self.types:
            self.missed |= bool(self.makes or self.lasting or self.later)
            self.makes, self.lasting, self.later = [], [], []
        gains = self.makes or self.later or any(does_something(o) for e in self.entering for o in e)
        self.missed |= self.has_more and bool(gains or self.from_hand)
        return self

    def _leave_out(self, line: str) -> None:
        self.missed |= matters(line)
        self.has_more |= adds_more(line)
        self.turns_over |= bool(_TURNS_OVER.match(line))
        if _COSTLY_CYCLING.match(line):
            self.from_hand, self.missed = [], True
        is_optional = re.match(r'[^"]*: ', line) or _NEVER.match(line)
        if not is_optional and _SPOILS.search(re.sub(r'"[^"]*"', "", line)):
            self.spoiled = True
        if self.is_spell and not re.match(r'[^".]*: |When(?:ever)? (?:you cycle|~ is)', line):
            self.spoiled = True

    def _line(self, line: str, modes: list[str]) -> None:
        # Only a creature type can be the chosen one.
        if "of the chosen type" in line and "creature type" not in self.text:
            raise Unread
        if self._keyword(line) or self._before_play(line) or self._extra_mana(line):
            return
        ability = re.fullmatch(r'([^".]+?): (.+)', line)
        if ability and re.search(r"(?:Discard ~|Exile ~ from your hand)$", ability[1]):
            self._used_from_hand(*ability.groups())
        elif self.is_spell:
            if ability or re.match(r"When(?:ever)? |Epic", line):
                raise Unread
            self.entering.append(self._resolved(line, modes))
        elif ability:
            self._activated(ability[1], ability[2], modes)
        elif trigger := re.fullmatch(
            r"((?:When|Whenever|At) .+?), (?!or |[\w-]+,? (?:or |spell))(.+)", line
        ):
            self._triggered(trigger[1], trigger[2], modes)
        elif chapter := re.fullmatch(r"(I|II)(?:, I+)* — (.+)", line):
            self._chapter(chapter[1], chapter[2], modes)
        else:
            self._static(line)

    def _resolved(self, text: str, modes: list[str]) -> list[Steps]:
        """The options of a text, or of each of its modes that can be read."""
        if not modes:
            return steps(text)
        offer = _MODES.fullmatch(text)
        if not offer or "Activate only" in text:
            raise Unread
        options: list[Steps] = []
        for mode in modes:
            try:
                options += filter(does_something, steps(mode))
            except Unread:
                self.missed |= matters(mode)
        if not options:
            raise Unread
        self.missed |= not text.endswith("hoose 1 —") and len(options) > 1
        if offer[2] == "You may choose the same mode more than once.":
            return [option * int(offer[1][0]) for option in options]
        return options

    def _keyword(self, line: str) -> bool:
        if found := re.fullmatch(rf"Cycling(?: (?:\{{X\}})?({MANA_COST})|—Pay \d life\.)", line):
            self.from_hand.append((f"cycling {found[1] or 0}",))
        elif re.fullmatch(rf"(?:[\w ]+cycling {MANA_COST}(?:, )?)+", line):
            for kind, cost in re.findall(rf"(\w[\w ]*)cycling ({MANA_COST})", line):
                wanted = cards(kind.capitalize())
                self.from_hand.append((f"cost {cost}", "discard this", f"search {wanted}"))
        elif _ANOTHER_COST.match(line) or re.match(r"~ costs .* less|Affinity|Convoke|Delve", line):
            self.missed |= matters(self.text)
        elif re.fullmatch(
            r"~ can't be countered\.|Spree|Tiered|[A-Z][a-z]+(?: [a-z]+)?(?:[ —](?:\{.*\}|\d))?",
            line,
        ):
            self.has_more |= adds_more(line)
            return not _SPOILS.match(line) and not matters(line)
        else:
            return False
        return True

    def _before_play(self, line: str) -> bool:
        """What it takes to play the card, and whether it enters tapped."""
        if found := re.fullmatch(r"As an additional cost to cast ~, (.+)\.", line):
            if not found[1].startswith("you may "):
                self.entering.append([parts(way) for way in payment(found[1])])
        elif found := re.match(
            r"If ~ would enter, (?:you may )?([^.]+) instead\. If you do, put ~ onto", line
        ):
            self.entering.append([parts(way) for way in _with_untapped(found[1])])
        elif found := re.fullmatch(r"Enchant ([\w ]+?)(?: you control)?", line):
            self.conditions.append(f"if {permanents(found[1])} in play")
        elif re.fullmatch(
            r"You may (?:pay .*|.*) rather than pay ~'s mana cost\.|If .*, you may cast ~ "
            r"without .*",
            line,
        ):
            self.missed |= matters(self.text)
        elif (tapped := _tapped(line)) is not None:
            self.conditions += parts(tapped)
        else:
            return False
        return True

    def _used_from_hand(self, cost: str, text: str) -> None:
        found = re.fullmatch(rf"(?:({MANA_COST}), )?(Discard|Exile) ~(?: from your hand)?", cost)
        if not found:
            raise Unread
        head = (f"cost {found[1] or 0}", f"{found[2].lower()} this")
        ways = [(*head, *way) for way in steps(text) if does_something(way)]
        if not ways or any(CLUE in way for way in ways):
            raise Unread
        self.from_hand += ways

    def _activated(self, cost: str, text: str, modes: list[str]) -> None:
        if abilities.COUNTS_OTHERS.search(text):
            raise Unread
        loyalty = re.fullmatch(r"(?:\+\d+|0)|−([12])", cost)
        if loyalty:
            if re.search(r"[Rr]emove .*loyalty counters", text):
                raise Unread
            # Tapping stands for the one use that a planeswalker has each turn.
            price = abilities.price("{T}")
            uses = 1 if loyalty[1] else None
            self.later.append(abilities.activated(price, steps(text), waits=False, uses=uses))
            self.missed |= bool(uses)
            return
        price = abilities.price(cost)
        stays_tapped = "~ doesn't untap during your untap step" in self.text
        untapped = re.fullmatch(r"Untap (?:another )?target (\w+)\.", text)
        if price.is_only_tapping and untapped and not (price.mana or price.helper):
            self._untaps(untapped[1])
            return
        if price.is_only_tapping and text.startswith("Add ") and not (stays_tapped or price.helper):
            found, missed = mana_ability(text)
            self.makes += [mana.makes(price.mana) for mana in found]
            self.missed |= missed
            return
        uses = 1 if stays_tapped and price.taps else None
        life = re.search(r"Pay (\d+) life", cost)
        if life and int(life[1]) >= _MUCH_LIFE:
            uses = (_LIFE - 1) // int(life[1])
        if price.counter:
            counters = re.search(
                rf"enters (?:tapped )?with (\d+|an?) {re.escape(price.counter)} counters? on it\.",
                self.text,
            )
            uses = int(number(counters[1])) if counters else 0
            self.missed |= bool(uses) and f"ut a {price.counter} counter on ~" in self.text
        if uses and not price.taps and "only once each turn" in text:
            raise Unread
        waits = "creature" in self.types and not self._has_haste()
        runs_out = price.counter == "+1/+1" or "counters on ~, sacrifice it" in text
        options = self._resolved(text, modes)
        self.later.append(
            abilities.activated(price, options, waits=waits, uses=uses, runs_out=runs_out)
        )

    def _untaps(self, kind: str) -> None:
        """Untapping a land gives one more of its mana."""
        letters = [letter for letter, own in BASIC_TYPES.items() if own == kind.lower()]
        if "land" in self.types or not (letters or kind in ("land", "permanent")):
            raise Unread
        for letter in letters or "WUBRGC":
            wanted = cards(kind) if letters else cards("land", f"makes-{letter.lower()}")
            self.makes.append(f"makes {{{letter}}} if {wanted} in play")
        # It could untap one that makes more.
        self.missed = True

    def _triggered(self, event: str, text: str, modes: list[str]) -> None:
        if event == "When ~ is put into a graveyard from the battlefield":
            self._when_sacrificed(text)
            return
        entering = re.fullmatch(
            r"When(?:ever)? (?:you cast ~|~ enters(?: or [\w ]+| and (whenever .+))?"
            r"|~ or (another .+))",
            event,
        )
        if not entering:
            if modes:
                text = self._first_mode(text, modes)
            self.later.append(abilities.triggered(event, text))
            return
        if kept := re.fullmatch(r"sacrifice it unless you (return .+|pay \{\d\})\.", text):
            paid = kept[1].replace("pay", "cost") if "land" in self.types else kept[1]
            ways = [paid] if paid.startswith("cost") else _with_untapped(paid)
            self.entering.append([parts(way) for way in ways])
            return
        fetching = re.fullmatch(r"sacrifice it\. When you do, (.+)", text)
        if fetching and "land" in self.types:
            text = fetching[1]
        again = entering[1] or (entering[2] and f"whenever {entering[2]}")
        if again:
            self.later.append(abilities.triggered("W" + again[1:], text))
        options = self._resolved(text, modes)
        self.missed |= "enters or " in event and any(map(does_something, options))
        if "creature" in self.types:
            options = [tuple(part for part in way if part != NEEDS_A_TARGET) for way in options]
        # With no target the ability does nothing, but the card is still played.
        if any(NEEDS_A_TARGET in way for way in options):
            options = [*filter(does_something, options), ()]
        self.entering.append(options)

    def _when_sacrificed(self, text: str) -> None:
        """It follows the ability above it, if that is paid for with the card itself."""
        above = self.later[-1] if self.later and "Exile ~" not in self.text else ()
        if above.count("sacrifice this") != 1 or text != "draw a card.":
            raise Unread
        self.later[-1] = (*above, "draw 1")

    def _first_mode(self, text: str, modes: list[str]) -> str:
        """A repeated ability always takes the first of its modes that brings anything."""
        if not re.fullmatch(r"choose 1(?: or more| or both)? —", text):
            raise Unread
        for mode in modes:
            with suppress(Unread):
                if any(map(does_something, steps(mode))):
                    self.missed |= sum(map(matters, modes)) > 1
                    return mode
        raise Unread

    def _chapter(self, chapter: str, text: str, modes: list[str]) -> None:
        options = self._resolved(text, modes)
        if chapter == "I":
            self.entering.append(options)
        # Its mana could not be kept for a later turn, as this ability can.
        elif does_something(options[0]) and CLUE not in options[0] and "Add " not in text:
            self.later.append(("then cost 0 from next turn", *options[0]))
        else:
            raise Unread

    def _static(self, line: str) -> None:
        if found := re.fullmatch(
            r"(?:You|Each player) may play (\d|an) additional lands? on each of \w+ turns\.", line
        ):
            self.later.append(("each turn", *["extra land"] * int(number(found[1]))))
        elif found := re.fullmatch(
            r"(.*?[Ss]pells)(?: you cast)?( of the chosen type| with .+)?(?: you cast)? cost "
            r"\{(\d)\} less to cast\.",
            line,
        ):
            phrase = re.sub("Spells$", "spells", found[1]) + (found[2] or "")
            self.lasting.append(f"discount {found[3]} {cards(phrase)}")
        elif found := re.fullmatch(
            r"Each spell you cast that's (.+) costs \{(\d)\} less to cast\.", line
        ):
            self.lasting.append(f"discount {found[2]} {cards(found[1])}")
        elif found := re.fullmatch(
            r'([\w ]+) you control have (?:\w+ and )?"\{T\}: Add (1 mana of any color|\{.\})\."',
            line,
        ):
            whose = found[1].removeprefix("Other ")
            wanted = permanents(whose) if whose == found[1] else cards(whose, ITSELF)
            self.lasting.append(f"{wanted} also make {choices(found[2])[0].symbols}")
        elif found := re.fullmatch(
            r"Each land is an? (\w+) in addition to its other land types\.", line
        ):
            (letter,) = (letter for letter, kind in BASIC_TYPES.items() if kind == found[1].lower())
            self.makes += [f"makes {{{letter}}}"] * ("land" in self.types)
            self.lasting += [f"land also make {{{letter}}}", PART]
        elif (
            line == "Lands you control are every basic land type in addition to their other types."
        ):
            self.lasting += ["land also make any", PART]
        elif (
            re.fullmatch(r"~ is the chosen type[\w ]*\.", line)
            and "choose a basic land type" in self.text
        ):
            self.makes.append(f"makes {CHOSEN}")
        elif line != "~ doesn't untap during your untap step.":
            raise Unread

    def _extra_mana(self, line: str) -> bool:
        """Mana that comes with a land's own."""
        found = re.fullmatch(
            r"Until end of turn, whenever a player taps an? (\w+) for mana, that player adds an "
            rf"additional ({SYMBOLS})\.",
            line,
        )
        if found and self.is_spell:
            self.lasting += [f"{permanents(found[1])} make extra {found[2]}", "until end of turn"]
            return True
        found = re.fullmatch(
            r"Whenever enchanted \w+ is tapped for mana, its controller adds an additional (.+)\.",
            line,
        )
        if found:
            # On the turn that it is cast, the land may already be tapped.
            self.makes += [mana.makes(None) for mana in choices(found[1])]
            self.mana_waits = self.missed = True
            return True
        found = re.fullmatch(
            r"Whenever you tap an? ([\w ]+) for mana, add "
            rf"(?:an additional ({SYMBOLS})|1 mana of any type that \w+ produced)\.",
            line,
        )
        if found:
            # Which colour a land made is not followed, so its second mana pays generic costs.
            self.lasting.append(f"{permanents(found[1])} make extra {found[2] or '{C}'}")
            self.missed |= not found[2]
        return bool(found)


def _with_untapped(text: str) -> list[str]:
    """A land that goes untapped gives no mana first, which is as if its mana were paid."""
    found = re.search(r"(\d|an) untapped (\w+)", text)
    if not found:
        return payment(text)
    letters = [letter for letter, kind in BASIC_TYPES.items() if kind == found[2].lower()]
    if not letters and found[2] not in ("land", "lands"):
        raise Unread
    mana = f"{{{letters[0]}}}" * int(number(found[1])) if letters else f"{{{number(found[1])}}}"
    return [f"cost {mana}, {way}" for way in payment(text.replace(" untapped", ""))]


def _with_clues(way: Steps) -> Steps:
    """A Clue is an ability that stays, so it comes after all else."""
    kept = tuple(part for part in way if part != CLUE)
    return kept + ("then cost {2}", "draw 1") * way.count(CLUE)


def _with_modes(lines: list[str]) -> list[tuple[str, list[str]]]:
    """Each line, with the bulleted lines under it."""
    grouped: list[tuple[str, list[str]]] = []
    for line in filter(None, map(str.strip, lines)):
        if line.startswith("•") and grouped:
            grouped[-1][1].append(re.sub(r"^• (?:[\w' !]+ — )?", "", line))
        else:
            grouped.append((line, []))
    return grouped


def _tapped(line: str) -> str | None:
    """The part that says when it enters tapped, or None if this line is about something else."""
    if re.fullmatch(
        r"~ enters tapped(?: with [^.]+)?\.(?: As it enters, choose a color[\w ]*\.)?", line
    ):
        return "tapped"
    # Life is always paid.
    if re.fullmatch(
        r"As ~ enters, (?:choose [\w ]+\. Then )?you may pay \d life\. If you don't, (?:it|~) "
        r"enters tapped\.",
        line,
    ):
        return ""
    if found := re.fullmatch(
        r"As ~ enters, you may reveal an? (.+) from your hand\. If you don't, (?:it|~) enters "
        r"tapped\.",
        line,
    ):
        return f"tapped unless {cards(found[1])} in hand"
    if found := re.fullmatch(
        r"As ~ enters, you may reveal an? (.+) card from your hand\. ~ enters tapped unless you "
        r"revealed an? \1 card this way or you control an? \1\.",
        line,
    ):
        return f"tapped unless {cards(found[1])} in hand or {cards(found[1])} in play"
    if line == "~ enters tapped unless you have 2 or more opponents.":
        return TAPPED_IN_A_DUEL
    if line == "~ enters tapped unless it's your first, second, or third turn of the game.":
        return "tapped from turn 4"
    found = re.fullmatch(
        r"~ enters tapped (unless|if) (.+)\.|(If) (.+), (?:~|it) enters tapped\.", line
    )
    if not found:
        return None
    word, needed = filter(None, found.groups())
    with suppress(Unread):
        return f"tapped {word.lower()} {condition(needed)}"
    return f"tapped, {PART}"
