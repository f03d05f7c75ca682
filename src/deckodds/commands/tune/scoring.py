"""Answers the question for one deck of a search, in this process or in another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from deckodds.cards.lookup import Lookup
from deckodds.commands.shared.deck import tagged_index
from deckodds.commands.shared.draw_flags import DrawRequest
from deckodds.commands.shared.question import DrawQuestion
from deckodds.commands.shared.seats import each_seat, mean
from deckodds.core.budget import STATES, Effort, OverBudget
from deckodds.core.cards import Card, Consulted, Deck, with_copies
from deckodds.core.errors import DeckOddsError, InputError, LimitError
from deckodds.core.number import Number
from deckodds.draws.evaluate import Evaluator, affordable_trials
from deckodds.game.bind.index import CardIndex
from deckodds.game.goal import atoms
from deckodds.game.plan import Plan
from deckodds.rules.game import Game

# A count for each card of the deck, and last for its blanks.
Copies: TypeAlias = tuple[int, ...]


class Method(NamedTuple):
    """How each deck is scored: exactly in at most `states`, or else by `sampling` states' trials.

    `skip` spares it the exact work that an earlier deck has shown to be out of reach.
    """

    states: int
    sampling: int
    seed: int
    skip: Literal["nothing", "choices", "all"] = "nothing"
    run: int = 0


class Score(NamedTuple):
    """A deck's chance, or the `fault` that kept it from having one, and the states that it cost."""

    chance: Number | None
    cost: int
    warnings: tuple[str, ...] = ()
    fault: DeckOddsError | None = None
    stopped: bool = False


@dataclass(frozen=True)
class Scorer:
    request: DrawRequest
    deck: Deck
    game: Game | None
    goals: Mapping[str, str]

    @classmethod
    def of(
        cls, request: DrawRequest, deck: Deck, game: Game | None, goals: Mapping[str, str]
    ) -> "Scorer":
        if isinstance(deck.data, Lookup):
            settings = {f.name: getattr(deck.data, f.name) for f in fields(Lookup)}
            deck = replace(deck, data=replace(_CachedLookup(**settings), progress=None))
        return cls(replace(request, deck=deck), deck, game, goals)

    def question(self, copies: Copies) -> DrawQuestion:
        """Only the last row is asked."""
        index = tagged_index(with_copies(self.deck, copies), self.request)
        question = DrawQuestion(self.request, index, self.game, self.goals)
        rows = question.rows
        question.rows = rows._replace(values=rows.values[-1:], seen=rows.seen[-1:])
        return question

    def score(self, copies: Copies, method: Method) -> Score:
        if not self.request.both_seats:
            return self._one_seat(copies, method)
        first, second = self.by_seat(copies, method)
        return Score(
            mean(first.chance, second.chance) if first.chance and second.chance else None,
            first.cost + second.cost,
            first.warnings + second.warnings,
            first.fault or second.fault,
            first.stopped or second.stopped,
        )

    def by_seat(self, copies: Copies, method: Method) -> list[Score]:
        half = method._replace(states=method.states // 2, sampling=method.sampling // 2)
        seated = (replace(self, request=request) for request in each_seat(self.request))
        return [scorer._one_seat(copies, half) for scorer in seated]

    def _one_seat(self, copies: Copies, method: Method) -> Score:
        request = self.request
        effort = Effort(
            request.budget, exact=request.exact, simulate=request.simulate, seed=method.seed
        )
        effort.budget.left, effort.runs = method.states, method.run
        # Reading the question again is work too, and all that a simple one needs.
        texts = (request.goal, request.given, request.tag, request.effect, *self.goals.values())
        cost = 250 + 15 * len(copies) + 3 * sum(len(str(text)) for text in texts)
        chance = None
        fault: DeckOddsError | None = None
        try:
            question = self.question(copies)
            cost += 10 * sum(1 for _ in atoms(question.goal.condition))
            evaluator = _BudgetedEvaluator(question, effort, method)
            if question.planner.casting or question.planner.start:
                evaluator.places = question.places(CardIndex(self.deck))
            chance = question.chances(evaluator)[-1]
        except InputError as error:
            fault = error
        except LimitError as error:
            if effort.runs == method.run:
                raise
            # The trials ran, and none met the --given condition.
            fault = error
        cost += method.states - effort.budget.left
        return Score(chance, cost, tuple(effort.warnings), fault, effort.stopped)

    def scores(self, decks: Sequence[Copies], method: Method, left: int) -> list[Score]:
        """As many as can be begun with the states `left`."""
        found = []
        for copies in decks:
            score = self.score(copies, method)
            found.append(score)
            left -= score.cost
            if left <= 0 or score.stopped:
                break
        return found


class _BudgetedEvaluator(Evaluator):
    """Its trials are one deck's share of the search, and are paid for from the budget."""

    def __init__(self, question: DrawQuestion, effort: Effort, method: Method) -> None:
        super().__init__(question.planner.classes, effort)
        self._method = method
        self.shuffles = method.run
        self.scale = min(self.scale, max(0.05, method.sampling / STATES))

    def exactly(self, plans: Sequence[Plan]) -> list[Fraction | None]:
        skip = self._method.skip
        if skip == "all" or (skip == "choices" and any(plan.open_choices for plan in plans)):
            raise OverBudget("the exact answer needs more work than the budget allows")
        return super().exactly(plans)

    def simulated(self, plans: list[Plan]) -> list[Number | None]:
        effort = self.effort
        if effort.simulate is None:
            effort.warn("Exact answers need a larger --budget, so decks are simulated.")
            effort.simulate = trials_for(self._method.sampling, plans[-1])
        cost = int(effort.simulate * cost_of_one(plans[-1]))
        effort.budget.left = max(0, effort.budget.left) - cost
        return super().simulated(plans)


@dataclass(frozen=True)
class _CachedLookup(Lookup):
    """Every deck of a search lists the same cards, so the card data is read once."""

    known: dict[tuple[Card, ...], Consulted] = field(default_factory=dict, compare=False)

    def consult(self, cards: Sequence[Card], *, quick: bool = False) -> Consulted:
        if quick:
            return super().consult(cards, quick=True)
        key = tuple(cards)
        if key not in self.known:
            self.known[key] = super().consult(cards)
        return self.known[key]


# What the evaluator's own number of trials takes: about a second.
_USUAL = 500_000
_FEWEST_TRIALS, _FEWEST_WITH_EFFECTS = 2_000, 10


def cost_of_one(plan: Plan) -> float:
    dealing = _USUAL / affordable_trials([plan])
    # A played game takes about as long as 40 states for each step of its plan.
    return dealing + 40 * len(plan.steps) if plan.open_choices else dealing


def trials_for(states: int, plan: Plan) -> int:
    """As many as these states pay for, but no more than one question would get."""
    trials = int(min(states, _USUAL * (2 if plan.open_choices else 1)) / cost_of_one(plan))
    fewest = _FEWEST_WITH_EFFECTS if plan.open_choices else _FEWEST_TRIALS
    return max(fewest, trials // 1000 * 1000 or trials)
