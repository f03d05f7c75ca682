"""Tells a game turn by turn, in the names of its cards."""

import random
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeAlias

from deckodds.core.digits import counted
from deckodds.core.names import grouped
from deckodds.draws.simulate.samples import Sample
from deckodds.game import counts
from deckodds.game.library import Library
from deckodds.game.moves import Move
from deckodds.game.state import State
from deckodds.game.steps.board import Add, Treasure, paid
from deckodds.game.steps.top import DrawCards, DrawTo, Exile, ExileToPlay
from deckodds.game.turn import Deal, Decide, PlayCards, Rules, SetAside

# What was done, and to which cards.
Event: TypeAlias = tuple[str, list[str]]

_VERBS = {
    "cast": "cast",
    "land": "play",
    "ink": "ink",
    "discard": "discard",
    "exile": "exile",
    "shuffle": "trade",
}


@dataclass
class Line:
    """One turn, or with none one hand that is dealt. `hand` is as the line leaves it."""

    turn: int | None
    drawn: list[str] = field(default_factory=list)
    plays: list[str] = field(default_factory=list)
    spent: int = 0
    unspent: int = 0
    hand: list[str] = field(default_factory=list)


class GameLog:
    """The game knows only classes, so each gives out its `names` in a shuffled order.

    The names `first` come before all others, as those of a hand that the user gave must.
    """

    def __init__(
        self, rules: Rules, sample: Sample, names: Mapping[int, list[str]], first: Sequence[str]
    ) -> None:
        self._rules = rules
        self._library: dict[int, deque[str]] = {}
        shuffle = random.Random(sample.seed).sample
        for which, own in names.items():
            known = Counter(first) & Counter(own)
            rest = list((Counter(own) - known).elements())
            self._library[which] = deque([*known.elements(), *shuffle(rest, len(rest))])
        self._names = names
        start = sample.states[0]
        self._hand: list[tuple[int, str]] = []
        # What has left the hand or the library, and may be named again.
        self._out: list[tuple[int, str]] = []
        self.lines = [Line(None, self._gain(start.hand, from_library=True))]
        self.lines[0].hand = [name for _, name in self._hand]
        self._remove(rules.formulas.deck - start.hand - _all(start.library))
        self._begun = False
        self._play = ""
        self._events_of_play: list[Event] = []
        for before, after in pairwise(sample.states):
            self._step(before, after)
            self.lines[-1].hand = [name for _, name in self._hand]

    def _step(self, before: State, after: State) -> None:
        step, line = before.todo.step, self.lines[-1]
        # Several cards come one at a time, and all but the first as an effect's do.
        goes_on = line.turn is not None and not line.plays
        is_own_draw = isinstance(step, DrawCards) and (goes_on or not before.todo.resolving)
        if is_own_draw or isinstance(step, PlayCards):
            self._begun = True
            if line.turn != before.board.turn:
                self.lines.append(line := Line(before.board.turn))
        if not before.todo.resolving:
            self._events_of_play = []
        if isinstance(step, Deal):
            if line.drawn:
                self.lines.append(line := Line(None))
            line.drawn += self._gain(after.hand, from_library=True)
        elif isinstance(step, Decide):
            self._decided(step, before, after)
        elif isinstance(step, PlayCards):
            if after.todo is not before.todo.rest:
                self._played(before, after)
        elif is_own_draw:
            line.drawn += self._gain(after.hand - before.hand, from_library=True)
        elif isinstance(step, Exile | SetAside) and not self._begun:
            line.plays.append(f"{counted(step.cards, 'card')} set aside face down")
        elif events := self._events(before, after):
            self._add(events)
        if line.turn == after.board.turn:
            line.unspent = after.board.pool.most
        elif isinstance(step, PlayCards):
            line.unspent = before.board.pool.most

    def _add(self, events: list[Event]) -> None:
        """What an effect does is told after the play, in brackets."""
        plays = self.lines[-1].plays
        if not plays:
            plays += map(_in_words, events)
            return
        if not self._events_of_play:
            self._play = plays[-1]
        for verb, names in events:
            if self._events_of_play and self._events_of_play[-1][0] == verb and names:
                names = self._events_of_play.pop()[1] + names
            self._events_of_play.append((verb, names))
        plays[-1] = f"{self._play} ({'; '.join(map(_in_words, self._events_of_play))})"

    def _decided(self, step: Decide, before: State, after: State) -> None:
        plays = self.lines[-1].plays
        gone = self._lose(before.hand - after.hand, to_library="bottom")
        if isinstance(after.todo.step, Deal):
            plays.append("mulligan" if after.todo is step.next_deal else "exile it and redraw")
        elif gone:
            plays.append(("toss " if step.round.refill else "keep, put back ") + grouped(gone))
        elif self._rules.plan.mulligan:
            plays.append("keep")

    def _played(self, before: State, after: State) -> None:
        moves, line = self._rules.moves, self.lines[-1]
        move = next(m for m in moves.legal(before) if moves.played(before, m) == after)
        spell = move.card if move.way and move.way.how == "cast" else 0
        left = [board.pool.most for board in paid(move.ability, before, before.board, spell)]
        line.spent += before.board.pool.most - max(left, default=before.board.pool.most)
        if move.way is None:
            line.plays.append(f"use {self._owner(move)}")
            return
        (name,) = self._named(move.card) if move.aside else self._lose(move.card)
        line.plays.append(f"{_VERBS[move.way.how]} {name}")
        untapped = self._rules.zones.permanents.untapped
        makes_more = untapped(after.board.in_play)[1].most > untapped(before.board.in_play)[1].most
        if move.way.how == "land" and makes_more and after.board.pool is before.board.pool:
            line.plays[-1] += " tapped"

    def _owner(self, move: Move) -> str:
        cards = self._rules.cards
        for which, name in reversed([*self._first_names(), *self._out]):
            card = counts.one(which)
            ways = [*cards.ways.get(card, ()), *filter(None, [cards.entering.get(card)])]
            in_play = any(way.lasting and move.ability in way.lasting.used for way in ways)
            if in_play or (card, move.ability) in cards.in_discard:
                return name
        return "a card in play"

    def _first_names(self) -> list[tuple[int, str]]:
        return [(which, names[0]) for which, names in self._names.items() if names]

    def _events(self, before: State, after: State) -> list[Event]:
        """What one step of an effect did, read from where the cards are now."""
        step = before.todo.step
        if isinstance(step, Add | Treasure):
            more = after.board.pool.most - before.board.pool.most
            return [(f"add {more} mana", [])] * (more > 0)
        if isinstance(step, Exile):
            return [(f"exile {step.cards} face down", [])]
        gained, lost = self._change(before.hand, after.hand)
        returned, left = self._change(_all(before.library), _all(after.library))
        to_top, _ = self._change(sum(before.library.top), sum(after.library.top))
        to_bottom, _ = self._change(sum(before.library.bottom), sum(after.library.bottom))
        found, back = self._shared(gained, left), self._shared(lost, returned)
        where = "top" if self._shared(back, to_top) else "bottom"
        elsewhere = "exile" if isinstance(step, ExileToPlay) else "mill"
        told = {
            "draw" if isinstance(step, DrawCards | DrawTo) else "take": self._gain(found, True),
            "get back": self._gain(gained - found, from_library=False),
            "put back": self._lose(back, to_library=where),
            "put in play" if step.puts_in_play else "discard": self._lose(lost - back),
            "fetch" if step.puts_in_play else elsewhere: self._remove(left - found),
            "on top:": [] if back else self._top(to_top),
            "to the bottom:": [] if back or found else self._bury(to_bottom),
        }
        events = [(verb, names) for verb, names in told.items() if names]
        return events or [("take nothing", [])] * bool(step.chooses and step.gains)

    def _gain(self, cards: int, from_library: bool) -> list[str]:
        names = self._remove(cards) if from_library else self._named(cards)
        self._hand += zip(_each(cards), names, strict=True)
        return names

    def _remove(self, cards: int) -> list[str]:
        """The names of cards that leave the library."""
        taken = [(which, self._next(which)) for which in _each(cards)]
        self._out += taken
        return [name for _, name in taken]

    def _next(self, which: int) -> str:
        queue = self._library[which]
        return queue.popleft() if queue else self._names[which][0]

    def _lose(self, cards: int, to_library: str | None = None) -> list[str]:
        names = []
        for which in _each(cards):
            entry = next(entry for entry in reversed(self._hand) if entry[0] == which)
            self._hand.remove(entry)
            names.append(entry[1])
            self._out.append(entry)
            if to_library:
                queue = self._library[which]
                queue.insert(0 if to_library == "top" else len(queue), entry[1])
        return names

    def _named(self, cards: int) -> list[str]:
        """For cards that are neither in hand nor in the library."""
        latest = dict([*self._first_names(), *self._out])
        return [latest[which] for which in _each(cards)]

    def _top(self, cards: int) -> list[str]:
        held = ((which, counts.held(cards, which)) for which in counts.present(cards))
        return [name for which, n in held for name in list(self._library[which])[:n]]

    def _bury(self, cards: int) -> list[str]:
        names = self._top(cards)
        for which in _each(cards):
            self._library[which].rotate(-1)
        return names

    def _change(self, before: int, after: int) -> tuple[int, int]:
        """The cards that came, and those that went."""
        same = self._shared(before, after)
        return after - same, before - same

    def _shared(self, ours: int, theirs: int) -> int:
        return sum(
            min(counts.held(ours, which), counts.held(theirs, which)) * counts.one(which)
            for which in counts.present(ours)
        )


def _in_words(event: Event) -> str:
    return f"{event[0]} {grouped(event[1])}".rstrip()


def _each(cards: int) -> list[int]:
    return [which for which in counts.present(cards) for _ in range(counts.held(cards, which))]


def _all(library: Library) -> int:
    assert isinstance(library.pile, int)
    return sum(library.top) + library.pile + sum(library.bottom)
