"""The flags that commands of different kinds share."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from deckodds.commands.command import Context, Flag, Pairs
from deckodds.core.budget import Effort

BudgetFlag: TypeAlias = Annotated[
    float, Flag("Allow this many times the usual work: 10 waits ten times as long.", float, "X")
]
ExactFlag: TypeAlias = Annotated[
    bool, Flag("If counting takes too long, refuse instead of simulating.", bool)
]
BothSeatsFlag: TypeAlias = Annotated[
    bool, Flag("Answer for going first and going second. The answer is their mean.", bool)
]
SeedFlag: TypeAlias = Annotated[int | None, Flag("Makes a simulation repeatable.", int, "S")]
TagFlag: TypeAlias = Annotated[
    Pairs | None, Flag('Name a set of cards: "land=Forest, Plains".', list, "NAME=CARDS")
]


@dataclass(frozen=True, kw_only=True)
class EffortRequest:
    """A question that may be counted or simulated."""

    simulate: Annotated[int | None, Flag("Run this many trials instead of counting.", int, "N")] = (
        None
    )
    seed: SeedFlag = None
    exact: ExactFlag = False
    budget: BudgetFlag = 1

    def effort(self, context: Context) -> Effort:
        return Effort(
            self.budget,
            exact=self.exact,
            simulate=self.simulate,
            seed=self.seed,
            progress=context.progress,
        )
