"""A goal's text as a syntax tree.

The grammar is docs/goal.lark, and the tests hold this parser to it. Lark itself would take longer
to read a simple goal than the engine takes to answer it.
"""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError, Place
from deckodds.language.costs import parse_cost
from deckodds.language.numbers import whole_number
from deckodds.language.syntax import (
    All,
    Any,
    CardSet,
    Castable,
    Cost,
    Count,
    Deadline,
    Goal,
    Name,
    Not,
    Separate,
    Type,
    Union,
)
from deckodds.language.tokens import (
    AFTER_CARDS,
    AFTER_CAST,
    AFTER_NUMBER,
    AMOUNT,
    AND,
    CARDS,
    CAST,
    DIFFERENT,
    ENDS_IN_ZONE,
    JOINT,
    LEAD,
    NAME,
    NUMBER,
    OR_AMOUNT,
    Tokens,
)

_SETS = (Name, Cost, Type, Union)
_COSTS = re.compile(r"([0-9]+)(?:[-–]([0-9]+))?")
_NOT_PRIZED = re.compile(r"\s(?:not|isn['’]t|aren['’]t)$", re.I)
_Node: TypeAlias = Goal | CardSet
# Whether some words name a card, a tag or a goal. If so, `cast` and `in play` are part of the name.
IsName: TypeAlias = Callable[[str], bool]
_ZONES = {"deck": "deck", "play": "play", "battlefield": "play", "hand": "held"} | dict.fromkeys(
    ("discard", "pile", "graveyard"), "discard"
)


class _Amount(NamedTuple):
    """A `bare` number means at least so many on its own, and exactly so many in "2 or 3"."""

    fewest: int
    most: int | None
    bare: bool = False


def parse_goal(
    text: str, label: str = "goal", start: int = 0, is_name: IsName | None = None
) -> Goal:
    """Parse the text from `start` on. `label` says in errors what the text is."""
    parser = _Parser(checked_length(text, f"the {label}"), label, start)
    parser.is_name = is_name
    return _goal(parser.up_to("end"))


def parse_set(text: str, label: str, start: int = 0) -> CardSet:
    """Parse a set of cards, such as `A + cost:2`."""
    return _set(_Parser(checked_length(text, f"the {label}"), label, start).up_to("end"))


def checked_length(text: str, what: str) -> str:
    if len(text.encode(errors="replace")) > limits.GOAL_BYTES:
        raise LimitError(f"{what} is longer than the limit of {limits.GOAL_BYTES:,} bytes")
    return text


class _Parser(Tokens):
    """A method for each rule. Each reads the `joint` that follows its part too."""

    joint = ""
    is_name: IsName | None = None
    _depth = 0

    def up_to(self, *ends: str) -> _Node:
        either = [self._both()]
        while self.joint == "or":
            either.append(self._both())
        if self.joint not in ends:
            raise self.misplaced()
        if len(either) == 1:
            return either[0]
        return Any(tuple(map(_goal, either)), self._over(either[0], either[-1]))

    def _both(self) -> _Node:
        both = [self._negated()]
        while self.joint == "and":
            both.append(self._negated())
        if len(both) == 1:
            return both[0]
        return All(tuple(map(_goal, both)), self._over(both[0], both[-1]))

    def _negated(self) -> _Node:
        if (lead := self.skip(LEAD)) == "not":
            start = self._deeper()
            part = self._negated()
            self._depth -= 1
            return Not(_goal(part), self._from(start, part.place.end))
        part = self._cast() if lead is None and self._casts() else self._test(lead)
        if self.joint in ("zone", "played_zone"):
            part = _in_zone(_goal(part), self.word, self._from(part.place.start, self.end))
            self.joint = self.take(JOINT)
        if self.joint == "by_turn":
            part = Deadline(_goal(part), self._number(), self._from(part.place.start, self.end))
            self.joint = self.take(JOINT)
        return part

    def _casts(self) -> bool:
        """Whether the next word is the keyword `cast`, which is then read."""
        if not self.is_name or not CAST.match(self.text, self.end):
            return False
        name = NAME.match(self.text, self.end)
        assert name is not None
        words = name["name"]
        if " " in words and (self.is_name(words) or self.is_name(ENDS_IN_ZONE.sub("", words))):
            return False
        return bool(self.skip(CAST))

    def _cast(self) -> Count | Any:
        start = self.start
        lead = self.skip(AFTER_CAST)
        if lead == "passcode":
            self.end, lead = self.start, None  # It is read again, as a name.
        count = self._counted(lead) if lead else _goal(_set(self._cards()))
        return _in_zone(count, "cast", self._from(start, count.place.end))

    def _test(self, lead: str | None) -> _Node:
        if lead is None or lead == "passcode":
            if lead:
                self.end = self.start  # It is read again, as a name.
            cards = self._cards()
            return self._compared(cards) if self.joint == "compare" else cards
        if lead in ("separate", "castable"):
            test = self._separate() if lead == "separate" else self._castable()
            self.joint = self.take(JOINT)
            return test
        return self._counted(lead)

    def _counted(self, lead: str) -> Count | Any:
        start = self.start
        amounts = [self._amount(lead)]
        while lead != "no" and self.skip(OR_AMOUNT):
            amounts.append(self._amount(self.take(AMOUNT)))
        different = bool(self.skip(DIFFERENT))
        cards = _set(self._cards())
        end = cards.place.end
        if len(amounts) == 1 and amounts[0].bare:
            number = amounts[0].fewest
            amounts = [_Amount(number, None)]
            # In "2 lands or fewer", the joint just read is the start of "or fewer".
            if self.joint == "or" and AFTER_CARDS.match(self.text, end):
                self.end = end
                if self.take(AFTER_CARDS) == "last_or_fewer":
                    amounts = [_Amount(0, number)]
                end = self.end
                self.joint = self.take(JOINT)
        place = self._from(start, end)
        counts = tuple(
            Count(cards, fewest, most, different, "hand", place)
            for fewest, most, _ in _joined(amounts)
        )
        return counts[0] if len(counts) == 1 else Any(counts, place)

    def _amount(self, lead: str) -> _Amount:
        if lead == "no":
            return _Amount(0, 0)
        number = self._value() if lead == "number" else self._number()
        start = self.start
        match self.skip(AFTER_NUMBER) if lead == "number" else lead:
            case "at_least" | "or_more":
                return _Amount(number, None)
            case "at_most" | "or_fewer":
                return _Amount(0, number)
            case "more_than":
                return _Amount(number + 1, None)
            case "fewer_than":
                return _Amount(0, number - 1)
            case "exactly":
                return _Amount(number, number)
            case None:
                return _Amount(number, number, bare=True)
            case "between":
                self.take(AND)
        most = self._number()
        if most < number:
            place = self._from(start, self.end)
            raise InputError("this range runs backwards", f'write "{most} to {number}"', place)
        return _Amount(number, most)

    def _compared(self, cards: _Node) -> Count | Not:
        sign = self.word.replace("≥", ">=").replace("≤", "<=")
        n = self._number()
        ranges = {">=": (n, None), ">": (n + 1, None), "<=": (0, n), "<": (0, n - 1)}
        place = self._from(cards.place.start, self.end)
        count = Count(_set(cards), *ranges.get(sign, (n, n)), False, "hand", place)
        self.joint = self.take(JOINT)
        return Not(count, place) if sign in ("!=", "≠") else count

    def _separate(self) -> Separate:
        start = self._deeper()
        roles: list[Count] = []
        while not roles or self.joint == "comma":
            role = _goal(self.up_to("comma", "close"))
            if not isinstance(role, Count) or role[2:5] != (None, False, "hand"):
                raise InputError(
                    "a role of separate(...) is a plain count of at least so many",
                    'write roles as in "separate(A, 2 B, C + D)", and the rest outside',
                    role.place,
                )
            roles.append(role)
        self._depth -= 1
        return Separate(tuple(roles), self._from(start, self.end))

    def _castable(self) -> Castable:
        start = self.start
        if (kind := self.take(CARDS)) not in ("name", "quoted"):
            raise self.misplaced(CARDS)
        spell = parse_cost(self.place()) if self.word[0] == "{" else self._name(kind)
        return Castable(spell, self._from(start, self.end))

    def _cards(self) -> _Node:
        members = [self._member()]
        while self.joint == "plus":
            members.append(self._member())
        if len(members) == 1:
            return members[0]
        return Union(tuple(map(_set, members)), self._over(members[0], members[-1]))

    def _member(self) -> _Node:
        member: _Node
        if (kind := self.take(CARDS)) == "open":
            # Brackets hold a set or a goal: only what stands around them tells which.
            start = self._deeper()
            inner = self.up_to("close")
            self._depth -= 1
            place = self._from(start, self.end)
            # A name keeps its own place, so that a caret points at the name alone.
            is_set = isinstance(inner, _SETS)
            member = Union((_set(inner),), place) if is_set else inner._replace(place=place)
        else:
            member = _attribute(self.place()) if kind == "attribute" else self._name(kind)
        self.joint = self.take(JOINT)
        return member

    def _name(self, kind: str) -> Name:
        if kind == "name":
            zone = self.is_name and ENDS_IN_ZONE.search(self.word)
            if zone and self.is_name and not self.is_name(self.word):
                self.end = self.start + zone.start()
            return Name(self.word, False, self.place())
        if not self.word[1:-1].strip():
            raise InputError("there is no name between these quotes", place=self.place())
        return Name(self.word[1:-1], True, self.place())

    def _number(self) -> int:
        self.take(NUMBER)
        return self._value()

    def _value(self) -> int:
        digits = self.word.rstrip("xX")
        return int(digits) if len(digits) < 9 else whole_number(digits, self.place())

    def _deeper(self) -> int:
        """Go one level in, at the word just read, and give that word's start."""
        self._depth += 1
        if self._depth > limits.GOAL_DEPTH:
            raise LimitError(
                f"the {self.label} is nested more than {limits.GOAL_DEPTH} deep", place=self.place()
            )
        return self.start

    def _from(self, start: int, end: int) -> Place:
        return Place(self.text, start, end, self.label)

    def _over(self, first: _Node, last: _Node) -> Place:
        return Place(self.text, first.place.start, last.place.end, self.label)


def _goal(node: _Node) -> Goal:
    """A bare set means at least one of it."""
    return Count(node, 1, None, False, "hand", node.place) if isinstance(node, _SETS) else node


def _set(node: _Node) -> CardSet:
    if not isinstance(node, _SETS):
        raise InputError(
            "only cards can be counted or joined with +",
            'join cards with + inside a count, as in "2 (A + B)", and goals with "and" or "or"',
            node.place,
        )
    return node


def _joined(amounts: list[_Amount]) -> list[_Amount]:
    """The same numbers in as few ranges as hold them: "2 or 3" is "2 to 3"."""
    first, *rest = sorted(amounts, key=lambda amount: amount.fewest)
    joined = [first]
    for amount in rest:
        fewest, most, _ = joined[-1]
        if most is None:
            break
        if amount.fewest > most + 1:
            joined.append(amount)
        elif amount.most is None or amount.most > most:
            joined[-1] = _Amount(fewest, amount.most)
    return joined


def _in_zone(count: Goal, zone: str, place: Place) -> Count | Any:
    if isinstance(count, Any) and len({part.place for part in count.parts}) == 1:
        # The amounts of one count, as in "0 or 2 A".
        return Any(tuple(_in_zone(part, zone, place) for part in count.parts), place)
    if not isinstance(count, Count) or count.zone != "hand":
        hint = f'give each its own, as in "A {zone} and B {zone}"'
        raise InputError(f'"{zone}" takes one count', hint, place)
    if zone.lower() == "prized" and _NOT_PRIZED.search(count.place.text):
        raise InputError(
            '"not prized" could mean that no copy is prized, or that some copy is not',
            'write "no A prized", or for a card with 2 copies, "at most 1 A prized"',
            place,
        )
    where = "cast" if zone == "cast" else _ZONES.get(zone.lower().split()[-1], "prizes")
    return count._replace(zone=where, place=place)


def _attribute(place: Place) -> Cost | Type:
    key, _, value = (part.strip(' \t"') for part in place.text.partition(":"))
    if key.lower() == "type":
        if not value:
            raise InputError("type: needs a type after it", "write type:minion", place)
        return Type(value, place)
    if not (found := _COSTS.fullmatch(value)):
        raise InputError("cost: needs a number or a range", "write cost:2 or cost:1-3", place)
    low, high = whole_number(found[1], place), whole_number(found[2] or found[1], place)
    if low > high:
        raise InputError("this range runs backwards", f"write cost:{high}-{low}", place)
    return Cost(low, high, place)
