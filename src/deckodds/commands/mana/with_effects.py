"""`mana --effect`: the hardest spells again, in games that are played with ramp and draw."""

from dataclasses import replace

from deckodds.commands.command import Context
from deckodds.commands.mana.request import ManaRequest
from deckodds.commands.mana.spells import Chances, Spell
from deckodds.commands.shared.deck import Setting, tagged_index
from deckodds.commands.shared.draw_flags import DrawRequest
from deckodds.commands.shared.question import DrawQuestion
from deckodds.core.budget import Effort
from deckodds.core.number import Number
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.language.costs import ManaCost

# Each cost is a game of its own to solve, which takes seconds.
_MOST_COSTS, _LAST_TURN, _SHARE = 3, 7, 0.0625
_COLUMNS = (
    Column("spell", "Spell"),
    Column("cost", "Cost"),
    Column("turn", "Turn"),
    Column("lands_alone", "Lands alone"),
    Column("on_curve", "With effects"),
    Column("early", "A turn early"),
)
_SAID = ("effect", "effects_off", "effects_left_out", "play")


class WithEffects:
    """`assumptions` grows with each question that is asked."""

    def __init__(
        self, request: ManaRequest, setting: Setting, effort: Effort, context: Context
    ) -> None:
        self._request, self._setting, self._effort = request, setting, effort
        self._context = context
        self.assumptions: dict[str, Assumption] = {}

    def spells(self, result: Result, ranked: list[tuple[Spell, Chances]]) -> Result:
        """`ranked` has the hardest first. That one's chance with effects becomes the answer."""
        first: dict[ManaCost, tuple[Spell, Chances]] = {}
        for spell, chances in sorted(ranked, key=lambda pair: pair[0].turn > _LAST_TURN):
            first.setdefault(spell.cost, (spell, chances))
        played = list(first.values())[:_MOST_COSTS]
        played += [pair for pair in ranked if pair[0].is_commander and pair not in played]
        rows: list[tuple[Cell, ...]] = []
        found = []
        for spell, alone in played:
            *early, chance = self._cast(spell, max(1, spell.turn - 1), spell.turn)
            found.append(chance)
            sooner = early[0] if early else None
            rows.append((spell.name, str(spell.cost), spell.turn, alone.outright, chance, sooner))
        spell, alone = played[0]
        label = f"Hardest to cast: {spell.name} on turn {spell.turn}, with effects"
        table = Table.of("The hardest spells, with effects", _COLUMNS, rows)
        figures = {"no_effects": replace(alone.outright, label="From lands alone")}
        return replace(
            result,
            answer=replace(found[0], label=label),
            figures=figures | dict(result.figures),
            tables={"with_effects": table, **result.tables},
        )

    def mana_by(self, mana: int, turn: int) -> Number:
        cost = ManaCost(mana, ())
        (chance,) = self._cast(Spell.of(cost), turn, turn)
        return replace(chance, label=f"With effects: {mana} mana by turn {turn}")

    def _cast(self, spell: Spell, first: int, last: int) -> list[Number]:
        request, setting = self._request, self._setting
        asked = DrawRequest(
            setting.deck,
            f"cast {spell.cost}",
            turn=f"{first}-{last}",
            mulligan="lands",
            second=request.second,
            effect=request.effect,
            budget=request.budget * _SHARE,
            exact=request.exact,
            simulate=request.simulate,
            seed=self._effort.seed,
        )
        index = tagged_index(setting.deck, request)
        index.imagined = spell.card
        question = DrawQuestion(asked, index, setting.game, {})
        effort = asked.effort(self._context)
        chances = question.chances(question.evaluator(effort))
        self.assumptions |= {a.text: a for a in question.assumptions() if a.key in _SAID}
        for warning in effort.warnings:
            self._effort.warn(warning)
        return [chance for chance in chances if chance is not None]
