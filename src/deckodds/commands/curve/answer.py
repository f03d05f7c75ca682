"""`deckodds curve`: the chance of a card of cost T by turn T, for each cost and for all."""

from dataclasses import replace

from deckodds.commands.command import Context
from deckodds.commands.curve.request import CurveRequest
from deckodds.commands.shared.deck import read_setting, tagged_index
from deckodds.commands.shared.effect_gains import effect_gains
from deckodds.commands.shared.opening_hand import advice_for
from deckodds.commands.shared.question import DrawQuestion
from deckodds.commands.shared.shown_games import with_games
from deckodds.commands.shared.tables import last
from deckodds.core.cards import Deck, with_copies
from deckodds.core.chart import Chart
from deckodds.core.errors import InputError, Place
from deckodds.core.number import Number, exactly
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.core.sampled import difference
from deckodds.draws.evaluate import Evaluator
from deckodds.game.bind.policies import is_none
from deckodds.game.goal import members
from deckodds.language.goals import parse_set
from deckodds.language.numbers import parse_range
from deckodds.language.syntax import Cost

_TITLE = "Every drop on its turn"


class Curve:
    """A deck's drops, each a set of cards that goals here call "2-drop" and so on."""

    def __init__(self, request: CurveRequest, context: Context) -> None:
        self.request = request
        self.context = context
        self.setting = read_setting(request, context)
        self.effort = request.effort(context)
        self.index = tagged_index(self.setting.deck, request)
        self.drops = self._drops()

    def question(self, costs: list[int], policy: object, deck: Deck | None = None) -> DrawQuestion:
        goal = " and ".join(f"{cost}-drop by turn {cost}" for cost in costs)
        asked = self.request.as_draws(goal=goal, mulligan=policy)
        if policy is None:
            asked = replace(asked, down_to=None, put_back=None)
        index = tagged_index(deck, asked) if deck else self.index
        sets = {f"{cost}-drop": cards for cost, cards in self.drops.items()}
        return DrawQuestion(asked, index, self.setting.game, self.context.goals, sets)

    def chance(self, costs: list[int], policy: object, deck: Deck | None = None) -> Number:
        question = self.question(costs, policy, deck)
        evaluator = Evaluator(question.planner.classes, self.effort, question.places(self.index))
        # A table has many of these figures.
        evaluator.scale /= 16
        return last(question.chances(evaluator), "")

    def with_one_more(self, cost: int) -> Deck | None:
        """A copy more in place of a card that is no drop, or else of the commonest drop."""
        index, mine = self.index, self.drops[cost]
        rest = [cards for cards in self.drops.values() if cards != mine]
        no_drop = (2 * index.blanks - 1) & ~mine & ~sum(rest)
        donors = no_drop if index.size(no_drop) else max(rest, key=index.size, default=0)
        if not donors:
            return None
        copies = list(index.copies)
        copies[max(members(donors), key=copies.__getitem__)] -= 1
        copies[members(mine)[0]] += 1
        return with_copies(self.setting.deck, copies)

    def _drops(self) -> dict[int, int]:
        request, index, game = self.request, self.index, self.setting.game
        if game is None:
            raise InputError("a curve needs a game, which says what each turn draws", "add --game")
        counted = (
            index.blanks - 1 if request.of is None else index.find(parse_set(request.of, "--of"))
        )
        if any(index.cards[n].cost is None for n in members(counted)):
            # Asking for costs fetches them from card data, or names the cards that have none.
            index.find(Cost(0, 10**6, Place.whole("cost", "curve")), note=False)
        wanted = None if request.costs is None else parse_range(request.costs, "--costs")
        drops: dict[int, int] = {}
        for number in members(counted):
            cost = index.cards[number].cost
            if (
                cost is not None
                and index.copies[number]
                and (cost in wanted if wanted else cost > 0)
            ):
                drops[cost] = drops.get(cost, 0) | 1 << number
        if not drops:
            raise InputError(
                f"no card counted has a cost {f'of {request.costs}' if wanted else 'from 1 up'}",
                "`deckodds deck` shows the costs",
            )
        if game.seen(max(drops), request.second) > index.deck.size - game.set_aside:
            raise InputError(
                f"the deck runs out before turn {max(drops)}, when its most expensive card is due",
                "choose the costs to hit, as in --costs 1-6",
            )
        if gaps := [str(cost) for cost in wanted or () if cost not in drops]:
            self.effort.warn(f"Left out, as no card counted has that cost: {', '.join(gaps[:20])}.")
        return dict(sorted(drops.items()))


def solve(request: CurveRequest, context: Context) -> Result:
    curve = Curve(request, context)
    policy = None if is_none(request.mulligan) else request.mulligan
    if request.opening is not None:
        policy = "best"
    question = curve.question(list(curve.drops), policy)
    evaluator = question.evaluator(curve.effort)
    result = advice_for(_TITLE, question, evaluator, request)
    if result is None:
        chances = question.answer(evaluator)
        result = _by_cost(curve, policy, last(chances, "The whole curve"))
        if question.has_effects:
            _, added, table = effect_gains(question, evaluator, chances)
            result = replace(
                result, figures={**result.figures, **added}, tables={**result.tables, **table}
            )
        result = with_games(result, request, question, evaluator)
    costs = ", ".join(map(str, curve.drops))
    said = [
        Assumption("costs", costs, f"A drop counts once drawn, by the turn of its cost: {costs}")
    ]
    if (game := curve.setting.game) and (game.mana == "lands" or game.ink):
        text = f"Only the drops count, not the {'ink' if game.ink else 'lands'} to pay for them"
        said.append(Assumption("unpaid", True, text))
    result = replace(result, assumptions=(*result.assumptions, *said))
    return question.finished(result, curve.setting, curve.effort)


def _by_cost(curve: Curve, policy: object, answer: Number) -> Result:
    game, costs = curve.setting.game, list(curve.drops)
    other = policy or ("best" if game and game.mulligan not in ("none", "forced") else None)
    plain = {cost: curve.chance([cost], None) for cost in costs}
    more = {cost: curve.with_one_more(cost) for cost in costs}
    rows: list[tuple[Cell, ...]] = [
        (
            cost,
            curve.index.size(curve.drops[cost]),
            plain[cost],
            curve.chance([cost], other) if other else None,
            difference(plain[cost], curve.chance([cost], None, more[cost])) if more[cost] else None,
        )
        for cost in costs
    ]
    weakest = min(costs, key=lambda cost: plain[cost].exact or plain[cost].value)
    figures = {"weakest_drop": exactly(weakest, "count", label="The weakest drop's cost")}
    if more[weakest] and (gain := difference(answer, curve.chance(costs, policy, more[weakest]))):
        label = f"One more {weakest}-drop adds to the whole curve"
        figures["one_more_copy"] = replace(gain, label=label)
    if policy:
        figures["no_mulligan"] = replace(curve.chance(costs, None), label="With no mulligan")
    elif other:
        label = "With the best mulligan for the whole curve"
        figures["best_mulligan"] = replace(curve.chance(costs, other), label=label)
    aimed = "Best mulligan for it" if other == "best" else "With the policy"
    columns = (
        Column("cost", "Cost"),
        Column("copies", "Copies"),
        Column("no_mulligan", "No mulligan"),
        Column("with_mulligan", aimed),
        Column("one_more_copy", "One more copy"),
    )
    lines = ("no_mulligan", "with_mulligan") if other else ("no_mulligan",)
    text = "One more copy replaces a card that is off this curve, or else the commonest drop"
    return Result(
        _TITLE,
        answer,
        figures,
        {"by_cost": Table.of("Each drop on its turn", columns, rows)},
        charts=(Chart("Each drop on its turn", "bar", "by_cost", "cost", lines),),
        assumptions=(Assumption("one_more_copy", None, text),),
    )
