"""Binds a question about an opponent: their goal, the moment, and the evidence in order."""

from collections.abc import Iterator

from deckodds.commands.command import Context, Texts, pairs
from deckodds.commands.opponent.effects import digging_steps
from deckodds.commands.opponent.mulligan import SeenMulligan, mentioned
from deckodds.commands.opponent.request import OpponentRequest
from deckodds.commands.shared.assumptions import about_rules
from deckodds.commands.shared.deck import read_setting, tagged_index
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, LimitError, Place, listed, suggest
from deckodds.core.result import Assumption
from deckodds.draws.opponent.story import ByPolicy, Event, Leave, Moment, Pass, Story, Style
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.effects import bind_effects, switched_off
from deckodds.game.bind.goals import BoundGoal
from deckodds.game.bind.picker import CardPicker
from deckodds.game.classes import OTHER, Classes, split
from deckodds.game.goal import ALWAYS, Condition, atoms
from deckodds.game.rows import Clock, Rows, choose_rows
from deckodds.game.state import Step
from deckodds.game.ways import sets_in
from deckodds.language import syntax
from deckodds.language.evidence import Dated, PassedUp, parse_dated, parse_passed
from deckodds.language.goals import parse_goal
from deckodds.language.in_words import in_words
from deckodds.language.named import NamedGoals
from deckodds.language.numbers import parse_range

MOST_SEEN = 500
_MOST_EVENTS = 200

_STYLES: dict[Style, str] = {
    "holding": "They hold on to the goal's cards, and play their other cards at random",
    "random": "They play any card in their hand as readily as any other",
}


class OpponentQuestion:
    """`pieces` are the goal's counts, each on its own. With no goal, every card is told apart."""

    def __init__(self, request: OpponentRequest, context: Context) -> None:
        self.request = request
        self.setting = read_setting(request, context)
        self.index = index = tagged_index(self.setting.deck, request)
        self._named = NamedGoals(context.goals)
        self._assumptions: list[Assumption] = []
        self.goal = None if request.goal is None else self._bound(parse_goal(request.goal))
        self.pieces = self._pieces()
        self.mulligan = SeenMulligan(request, index, self.setting.game, self.goal, self._named)
        self._played = self._dated(request.played, "--played")
        self._discarded = self._dated(request.discarded, "--discarded")
        passes = [parse_passed(text) for text in pairs(request.passed)]
        if len(self._played) + len(self._discarded) + len(passes) > _MOST_EVENTS:
            raise LimitError(f"at most {_MOST_EVENTS} pieces of evidence are read")
        self._passed = [(passed, self._bound(passed.goal).condition) for passed in passes]
        self._all_cards = AllCards(index)
        self._effects, self._every_effect = bind_effects(
            pairs(request.effect, ": "), self._all_cards
        )
        self._steps = [self._steps_of(part) for part in self._played]
        self._warn_of_effects()
        self.clock = self._clock()
        self.rows = self._rows()
        self.moments = [
            Moment(seen, value if self.rows.axis == "turn" else None)
            for value, seen in zip(self.rows.values, self.rows.seen, strict=True)
        ]
        self.now = self.moments[-1]
        classes = self._classes()
        self.story = Story(
            index.copies,
            classes,
            self.goal.condition if self.goal else ALWAYS,
            mentioned(self.goal),
            self._style(),
            self.setting.game.set_aside if self.setting.game else 0,
            self.mulligan.opening,
            self._events(classes),
        )

    @property
    def when(self) -> str:
        if self.now.turn is None:
            return f"with {counted(self.now.seen, 'card')} seen"
        return f"on turn {self.now.turn}" if self.now.turn else "in the opening hand"

    def assumptions(self) -> tuple[Assumption, ...]:
        request, game, assumptions = self.request, self.setting.game, [*self.setting.assumptions]
        if self.goal:
            assumptions.append(
                Assumption("goal", request.goal, f"In hand: {in_words(self.goal.tree)}")
            )
        assumptions += self.index.matches.values()
        seen = f"{counted(self.now.seen, 'card')} seen"
        seen += f" by turn {self.now.turn}" * (self.now.turn is not None)
        seen += ", besides what effects drew" * bool(self.story.steps)
        assumptions.append(Assumption("seen", self.now.seen, seen))
        if game:
            seat = "second" if request.second else "first"
            assumptions.append(Assumption("second", request.second, f"They go {seat}"))
        assumptions += [
            *self.mulligan.assumptions,
            *self._assumptions,
            *(effect.assumption() for effect in self._effects),
        ]
        if any(step.chooses for step in self.story.steps):
            text = "When they dig, they take a missing piece if they can, and otherwise any card"
            assumptions.append(
                Assumption("digs", None, text if self.goal else "A dig takes any card")
            )
        if game:
            assumptions += about_rules(game.notes, game.unconfirmed)
        return tuple(assumptions)

    def _bound(self, tree: syntax.Goal) -> BoundGoal:
        goal = BoundGoal(self._named.expand(tree), self.index)
        zones = (place for zone, place in goal.zones.items() if zone != "hand")
        if beyond := [*goal.deadlines.values(), *zones]:
            raise InputError(
                "a goal here is about the cards in their hand at one moment",
                "drop the deadline or the zone, and say when with --turn",
                beyond[0],
            )
        return goal

    def _pieces(self) -> dict[str, Condition]:
        written = self.goal.tallies.values() if self.goal else ()
        return {in_words(count): BoundGoal(count, self.index).condition for count in written}

    def _dated(self, texts: Texts | None, label: str) -> list[Dated]:
        found = []
        for text in pairs(texts):
            # Python gives a list's cards apart, and one of them may have a comma in its name.
            whole = "," in text and '"' not in text and self.index.is_whole_name(text)
            found += parse_dated(f'"{text}"' if whole else text, label)
        return [part for part in found if part.item.copies != 0]

    def _cards(self, part: Dated) -> int:
        """The cards that a part names, or none for `other`."""
        name = part.item.cards.place.text
        if name.lower() in ("coin", "the coin") and not self.index.candidates(name):
            raise InputError("the Coin did not come from their deck", "leave it out", part.place)
        return 0 if self.index.is_other(part.item.cards) else self.index.find(part.item.cards)

    def _steps_of(self, part: Dated) -> tuple[Step, ...]:
        cards = self._cards(part)
        effect = next((effect for effect in self._effects if effect.cards & cards), None)
        return digging_steps(effect, self._all_cards, part.place) if effect else ()

    def _warn_of_effects(self) -> None:
        index, played = self.index, 0
        for part in self._played:
            played |= self._cards(part)
        idle = dict.fromkeys(e.name for e in self._effects if not e.cards & played)
        if idle and not self._every_effect:
            index.warnings.append(f"Not in --played, so its effect is not used: {listed(idle)}.")
        if played:
            index.consult(quick=True)
        if off := [
            e.name for e in switched_off(self._all_cards, self._effects) if e.cards & played
        ]:
            index.warnings.append(
                f"Taken to draw nothing: {listed(sorted(off))}. "
                f'To count what it found, add --effect "{min(off)}".'
            )

    def _clock(self) -> Clock:
        game, size, second = self.setting.game, self.index.deck.size, self.request.second
        if game is None:
            if second:
                raise InputError("--second needs a game", "add --game NAME")
            return Clock(None, False, size, 0, size)
        whole = self.mulligan.label or self.mulligan.plain.sure
        return Clock(
            game, second, size, game.hand(second) * bool(whole), max(0, size - game.set_aside)
        )

    def _rows(self) -> Rows:
        request = self.request
        turn = None if request.turn is None else parse_range(request.turn, "--turn")
        seen = None if request.seen is None else parse_range(request.seen, "--seen")
        if request.deck_left is not None:
            if turn is not None or seen is not None:
                raise InputError("--deck-left says when, as --turn and --seen do", "give only one")
            seen = parse_range(self._seen_leaving(request.deck_left), "--deck-left")
        parts: list[Dated | PassedUp] = [*self._played, *self._discarded]
        parts += [passed for passed, _ in self._passed]
        deadlines = {part.turn: part.place for part in parts if part.turn is not None}
        for deadline, place in deadlines.items():
            self.clock.at_turn(deadline, place)
        undated = [part.place for part in parts if part.turn is None]
        if turn is None and seen is None and undated:
            hint = "say how far the game has come, with --turn, --seen or --deck-left"
            raise InputError("it is not known when this happened", hint, undated[0])
        rows = choose_rows(self.clock, turn, seen, deadlines)
        if self.goal is None and len(rows.values) > 1:
            raise InputError(
                "with no GOAL, their cards are ranked at one moment",
                "give one --turn, --seen or --deck-left",
            )
        if rows.seen[-1] > MOST_SEEN:
            raise LimitError(f"an opponent is read for at most {MOST_SEEN} cards seen")
        return rows

    def _seen_leaving(self, left: int) -> int:
        """The cards seen that leave so many in the deck, after mulligans and digs."""
        seen, opening = self.clock.most - left, self.mulligan.opening
        if isinstance(opening, ByPolicy):
            seen += opening.step.rounds[0].deal - opening.step.rounds[opening.taken].kept
        for part, steps in zip(self._played, self._steps, strict=True):
            seen -= (part.item.copies or 1) * sum(_taken_out(step, part.place) for step in steps)
        if left < 0 or seen < self.clock.fewest:
            most = seen + left - self.clock.fewest
            raise InputError(
                f"their deck cannot have {left} cards left: by now it has at most {max(0, most)}",
                "check the deck's size, and count no card that was shuffled into it",
            )
        text = f"{counted(left, 'card')} left in their deck"
        self._assumptions.append(Assumption("deck_left", left, text))
        return seen

    def _classes(self) -> Classes:
        conditions = [*self.pieces.values(), *(condition for _, condition in self._passed)]
        sets = [*self.mulligan.sets, *(effect.cards for effect in self._effects)]
        sets += sets_in(self._steps)
        if self.goal:
            pieces = mentioned(self.goal)
            conditions.append(self.goal.condition)
            # That one piece was played, and not another, is news however alike the two are.
            sets += [pieces, *(self._cards(part) & pieces for part in self._played)]
        else:
            sets += [1 << number for number in range(len(self.index.cards))]
        sets += [atom.cards for condition in conditions for atom, _ in atoms(condition)]
        return split(self.index.copies, sets)

    def _style(self) -> Style:
        wanted = self.request.play_style
        if wanted is None:
            wanted = "holding" if self.goal else "random"
        style = next((style for style in _STYLES if style == wanted.strip().lower()), None)
        if style is None:
            raise InputError(f'"{wanted[:60]}" is no play style', suggest(wanted, _STYLES))
        if style == "holding" and self.goal is None:
            raise InputError("with no GOAL they have nothing to hold back", "drop --play-style")
        if self._played:
            self._assumptions.append(Assumption("play_style", style, _STYLES[style]))
        return style

    def _events(self, classes: Classes) -> tuple[Event, ...]:
        events: list[Event] = list(self._leaving(classes))
        for passed, condition in self._passed:
            label = f"Passed {passed.place.text.strip()}"
            events.append(Pass(self._moment(passed), label, passed.place, condition, passed.rate))
        # What has no deadline shares the last turn with what was written as due on it.
        latest = max(
            (e.when.turn for e in events if e.when.seen == self.now.seen and e.when.turn), default=0
        )
        events.sort(key=lambda e: (e.when.seen, latest if e.when.turn is None else e.when.turn))
        if events:
            labels = tuple(event.label for event in events)
            text = (
                f"In this order, each on its turn, or just now if it has none: {'; '.join(labels)}"
            )
            self._assumptions.append(Assumption("evidence", labels, text))
        return tuple(events)

    def _leaving(self, classes: Classes) -> Iterator[Leave]:
        picker, others = CardPicker(self.index, classes), classes.copies[OTHER]
        unnamed = [part for part in (*self._played, *self._discarded) if not self._cards(part)]
        if unnamed and not others and self.goal is None:
            raise InputError(
                "with no GOAL every card is ranked, so it matters which card this was",
                "name it, or give a GOAL",
                unnamed[0].place,
            )
        if unnamed:
            text = f'"other" is any of the {others} cards that make no difference here'
            self._assumptions.append(Assumption("other", others, text))
        parts = [(part, True, steps) for part, steps in zip(self._played, self._steps, strict=True)]
        for part, chosen, steps in parts + [(part, False, ()) for part in self._discarded]:
            taken = picker.take([part.item])
            label = f"{'Played' if chosen else 'Discarded'} {part.place.text}"
            yield Leave(self._moment(part), label, part.place, taken[0], len(taken), chosen, steps)

    def _moment(self, part: Dated | PassedUp) -> Moment:
        if part.seen is not None:
            return self._moment_at(part.seen, part.place)
        if part.turn is None:
            return self.now
        moment = Moment(self.clock.at_turn(part.turn, part.place), part.turn)
        if not self.now.reaches(moment):
            raise InputError(
                f"turn {part.turn} is yet to come: the question is about their hand {self.when}",
                "ask about a later moment, or give an earlier turn here",
                part.place,
            )
        return moment

    def _moment_at(self, seen: int, place: Place) -> Moment:
        if seen > self.now.seen:
            raise InputError(
                f"they have not seen {seen} cards yet: you ask about their hand {self.when}",
                "ask about a later moment, or give fewer cards here",
                place,
            )
        if seen < self.clock.fewest:
            raise InputError(
                f"they had seen {self.clock.fewest} cards before they could play any",
                f"give {self.clock.fewest} or more here",
                place,
            )
        return Moment(seen)


def _taken_out(step: Step, place: Place) -> int:
    """How many cards a step takes out of the deck."""
    if not step.puts_back:
        return step.sees
    if sets_in(step):
        raise InputError(
            "this dig may have found nothing, so the cards left do not say how many were seen",
            "use --turn or --seen in the place of --deck-left",
            place,
        )
    return step.gains
