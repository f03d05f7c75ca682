"""`--opening`: every choice for one hand, ranked, and what the best ones stand to lose and find."""

from dataclasses import replace
from typing import NamedTuple, Protocol

from deckodds.commands.command import Texts, card_list
from deckodds.commands.shared.question import DrawQuestion
from deckodds.commands.shared.shown_games import GamesRequest, with_games
from deckodds.commands.shared.usual_hand import HandOrder
from deckodds.core.budget import OverBudget
from deckodds.core.chart import Chart
from deckodds.core.errors import InputError, Place
from deckodds.core.names import grouped
from deckodds.core.number import Number, exactly
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.core.sampled import difference
from deckodds.draws.evaluate import Evaluator
from deckodds.draws.mulligan.dealing import Holding
from deckodds.game import counts
from deckodds.game.bind.picker import CardPicker
from deckodds.game.goal import ROW, AtLeast, Zone, atoms
from deckodds.game.hands import Parts
from deckodds.game.mulligan import Choice, Mulligan
from deckodds.game.planner import Planner
from deckodds.language.lists import parse_items

_CHOICE = Column("choice", "Choice")
_MOST_SOUGHT = 12
_TIE = (
    "It is a tie which cards go back, as only this goal was weighed. "
    "Of the tied choices, this one keeps enough lands, the right colours and cheap spells"
)


class Option(NamedTuple):
    """A choice, the planner that makes it, its chance, and what it does with each card."""

    choice: Choice
    planner: Planner
    chance: Number
    actions: list[str]
    text: str


class HandRequest(GamesRequest, Protocol):
    @property
    def opening(self) -> Texts | None: ...
    @property
    def mulligans_taken(self) -> int | None: ...


def advice_for(
    title: str, question: DrawQuestion, evaluator: Evaluator, request: HandRequest
) -> Result | None:
    """The advice, if a hand was given."""
    if request.opening is not None:
        advice = _Advice(question, evaluator, card_list(request.opening), request.mulligans_taken)
        options = advice.ranked()
        result = advice.result(title, options)
        # Of cards that are alike, a game puts back the last.
        hand = sorted(
            zip(options[0].actions, advice.names, strict=True), key=lambda c: c[0] != "keep"
        )
        names = [name for _, name in hand]
        return with_games(result, request, question, evaluator, options[0].planner, names)
    if request.mulligans_taken is not None:
        raise InputError("--mulligans-taken belongs with a hand", "add --opening")
    return None


class _Advice:
    def __init__(
        self, question: DrawQuestion, evaluator: Evaluator, opening: str, taken: int | None
    ) -> None:
        start = question.planner.start
        assert isinstance(start, Mulligan)
        self._question = question
        self._evaluator = evaluator
        self._taken = taken = taken or 0
        if not 0 <= taken < len(start.rounds):
            raise InputError(
                f"--mulligans-taken {taken} leaves no hand to decide on",
                f"here it can be at most {len(start.rounds) - 1}",
            )
        self._round = start.rounds[taken]
        self._cards, self.names = self._dealt(opening)
        self._hand = sum(map(counts.one, self._cards))
        self._order = HandOrder(question, self._cards, self.names)
        self._width = len(question.planner.classes.copies)
        self._start = start._replace(taken=taken, opening=counts.unpack(self._hand, self._width))

    def result(self, title: str, options: list[Option]) -> Result:
        best, when = options[0], self._question.when()
        answer = replace(best.chance, label=f"{best.text[0].upper()}{best.text[1:]}. Chance {when}")
        if any(option.chance.bound for option in options):
            answer = replace(answer, bound="lower")
        figures = {}
        if options[1:] and (margin := difference(options[1].chance, best.chance)):
            figures["margin"] = replace(margin, label="Margin over the next best")
        columns = _CHOICE, Column("chance", "Chance"), Column("behind", "Against the best")
        ranking = [
            (o.text, o.chance, None if o is best else difference(best.chance, o.chance))
            for o in options
        ]
        tables = {
            "choices": Table.of("Every choice", columns, ranking),
            "advice": Table.of(
                "Card by card",
                (Column("card", "Card"), Column("action", "Do")),
                zip(self.names, best.actions, strict=True),
            ),
        }
        try:
            with self._evaluator.effort.budget.share(0.5), self._evaluator.briefly():
                tables |= self._stakes(options[:2])
        except OverBudget:
            self._evaluator.effort.warn("What each choice finds is left out: raise --budget.")
        if self._question.casting and tables.keys() & {"giving_away", "looking_for"}:
            self._evaluator.effort.warn(
                "The chances to find a card count draws alone, not effects."
            )
        hand = grouped(self.names) + f", after {self._taken} taken" * bool(self._taken)
        assumed = [Assumption("opening", tuple(self.names), f"Opening hand: {hand}")]
        if self._is_tie(options):
            assumed.append(Assumption("tie", True, _TIE))
        if any(option.chance.trials for option in options) and len(options) < self._choices:
            text = f"Of {self._choices} choices, only the {len(options)} likeliest were played"
            assumed.append(Assumption("choices_shown", len(options), text))
        return Result(
            title,
            answer,
            figures,
            tables,
            charts=(Chart(f"Each choice, {when}", "bar", "choices", "choice", ("chance",)),),
            assumptions=tuple(assumed),
        )

    def _is_tie(self, options: list[Option]) -> bool:
        """Whether other cards could be put back with no loss to the goal."""
        best, *others = options
        if best.choice.again or self._round.refill or not any(best.choice.back):
            return False
        return self._order.has_equal(counts.pack(best.choice.back)) or any(
            not other.choice.again and other.chance.value == best.chance.value for other in others
        )

    def _dealt(self, opening: str) -> tuple[list[int], list[str]]:
        picker = CardPicker(self._question.index, self._question.planner.classes)
        cards = list(picker.take(parse_items(opening, "--opening")))
        if (short := self._round.deal - len(cards)) != 0:
            raise InputError(
                f"the hand dealt has {self._round.deal} cards, and --opening lists {len(cards)}",
                f'add "{short} other"' if short > 0 else "check --second and --mulligans-taken",
                Place.whole(opening, "--opening"),
            )
        return cards, picker.names

    def ranked(self) -> list[Option]:
        question, current = self._question, self._round
        parts = Parts(self._evaluator.effort.budget)
        backs = [back for size in current.back for back in parts[self._hand, size]]
        backs.sort(key=lambda back: (counts.size(back), self._order.going(back)[0]))
        choices = [Choice(False, counts.unpack(back, self._width)) for back in backs]
        if self._taken < len(self._start.rounds) - 1:
            choices.append(Choice(True, self._start.opening or ()))
        self._choices = len(choices)
        planners = [
            question.planner._replace(start=self._start._replace(choice=c)) for c in choices
        ]
        hand = question.plans(question.planner._replace(start=self._start))[-1]
        chances = self._evaluator.choices(hand, [question.plans(each)[-1] for each in planners])
        options = [
            Option(choice, planner, chance, *self._described(choice))
            for choice, planner, chance in zip(choices, planners, chances, strict=True)
            if chance
        ]
        # The sort is stable, so of equal choices the one that keeps the best hand comes first.
        return sorted(options, key=lambda o: -(o.chance.exact or o.chance.value))

    def _described(self, choice: Choice) -> tuple[list[str], str]:
        verb = "toss" if choice.again or self._round.refill else "put back"
        places = self._order.going(counts.pack(choice.back))[1]
        actions = [verb if place in places else "keep" for place in range(len(self._cards))]
        going = [name for name, act in zip(self.names, actions, strict=True) if act != "keep"]
        if choice.again or (len(going) == len(actions) and self._round.refill):
            return actions, "toss everything" if self._round.by_card else "mulligan"
        if not going:
            return actions, "keep"
        return actions, f"{'' if self._round.refill else 'keep, '}{verb} {grouped(going)}"

    def _stakes(self, options: list[Option]) -> dict[str, Table]:
        """The four questions: what goes, will it come back, what is missing, will it come."""
        question = self._question
        classes, formulas = question.planner.classes, self._evaluator.fixed_play.formulas
        if question.goal.is_played:
            # What such a goal lacks depends on how the cards are played.
            return {}
        holding = Holding(formulas, formulas.of(question.goal.condition))
        helpful = [
            a for a, helps in atoms(question.goal.condition) if helps and a.zone is Zone.HAND
        ]
        helpful = sorted(set(helpful), key=lambda atom: (self._due(atom), atom.need, atom.cards))
        giving: list[tuple[Cell, ...]] = []
        looking: list[tuple[Cell, ...]] = []
        for option in options:
            kept = self._hand - counts.pack(option.choice.back)
            for which, tossed in enumerate(option.choice.back):
                cards = classes.cards[which]
                if tossed and (needs := [atom for atom in helpful if atom.cards & cards]):
                    back = needs[0]._replace(need=counts.held(kept, which) + 1, cards=cards)
                    giving.append(self._sought(option, back, tossed))
            still_read = formulas.reads(holding[kept])
            missing = [
                (atom, short)
                for atom in helpful
                if (short := atom.need - counts.size(kept & formulas.mask(atom.cards))) > 0
                and formulas.mask(atom.cards) & still_read
            ]
            looking += [self._sought(option, atom, short) for atom, short in missing[:_MOST_SOUGHT]]
        columns = (
            _CHOICE,
            Column("cards", "Cards"),
            Column("in_new_hand", "In the new hand"),
            Column("in_time", "In time"),
            Column("needed", "Needed"),
        )
        tables = {
            "giving_away": Table.of(
                "What you give away, and the chance to get one back", columns, giving
            ),
            "looking_for": Table.of(
                "What you look for, and the chance to find it", columns, looking
            ),
        }
        return {key: table for key, table in tables.items() if table.rows}

    def _due(self, atom: AtLeast) -> int:
        question = self._question
        return (
            question.rows.seen[-1]
            if atom.turn == ROW
            else question.planner.clock.at_turn(atom.turn)
        )

    def _sought(self, option: Option, atom: AtLeast, copies: int) -> tuple[Cell, ...]:
        """A count's chance, while later choices still serve the whole goal."""
        question, evaluator = self._question, self._evaluator
        whole = question.plans(option.planner)[-1]
        seen = (question.planner.clock.at_turn(0), self._due(atom))
        plans = option.planner._replace(casting=None).plans(atom._replace(turn=ROW), seen)
        if plans[0].open_choices and not option.chance.bound:
            played = evaluator.best_mulligan.played(whole)
            chances: list[Number | None] = [
                exactly(evaluator.fixed_play.replay(p, played)) for p in plans
            ]
        else:
            chances = evaluator.chances([plan.by_rule() for plan in plans])
        when = question.rows.when() if atom.turn == ROW else f"by turn {atom.turn}"
        return option.text, f"{copies} {question.goal.label(atom.cards)}", *chances, when
