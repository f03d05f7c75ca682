"""`deckodds lineup`: the chance of a lineup, and the bans and first picks that get it."""

from dataclasses import replace
from functools import cache

from flint import fmpq

from deckodds.commands.command import Context
from deckodds.commands.lineup.matchups import Matchups, read_matchups
from deckodds.commands.lineup.request import LineupRequest
from deckodds.core.algebra import from_flint
from deckodds.core.budget import Budget, OverBudget
from deckodds.core.chart import Chart
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, suggest
from deckodds.core.names import words
from deckodds.core.number import Number, exactly
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.tournament.lineup import Choice, Conquest, Decks, LastHero, Lineups, Strategy

_FORMATS: dict[str, tuple[type[Lineups], str, str]] = {
    "conquest": (
        Conquest,
        "Conquest",
        "a deck that wins is retired, both pick at once, and you must win with every deck",
    ),
    "last-hero": (
        LastHero,
        "Last Hero Standing",
        "both pick at once for game 1; then the loser's deck is out, the winner's stays, "
        "and the loser picks",
    ),
}
_OTHER_NAMES = {"last-hero-standing": "last-hero", "lhs": "last-hero"}
# Rounding loses far less than this, which is what a float can hold.
_ROUNDING_ERROR = 1e-15
# Rounding is quick and as good to a player, so it takes over before the whole budget is gone.
_SHARE_FOR_FRACTIONS = 0.25


def solve(request: LineupRequest, context: Context) -> Result:
    format = _format(request.format)
    matchups = read_matchups(request.matchups, files=context.files)
    fewest = min(len(matchups.mine), len(matchups.theirs))
    if not 0 <= request.bans < fewest:
        raise InputError(
            f"--bans takes 0 to {fewest - 1} for a lineup of {counted(fewest, 'deck')}, "
            f"not {request.bans}",
            "each side must have a deck left to play",
        )
    budget = Budget(request.budget)
    try:
        with budget.share(1 if request.exact else _SHARE_FOR_FRACTIONS):
            return _Answer(matchups, format, request.bans, budget).result()
    except OverBudget:
        if request.exact:
            raise
    return _Answer(matchups, format, request.bans, None).result()


def _format(name: str) -> str:
    key = "-".join(words(name))
    key = _OTHER_NAMES.get(key, key)
    if key not in _FORMATS:
        raise InputError(f'there is no format "{name[:60]}"', suggest(name, _FORMATS))
    return key


class _Answer:
    """With no budget, the fractions are rounded as they go, which takes little work."""

    def __init__(self, matchups: Matchups, format: str, bans: int, budget: Budget | None) -> None:
        self.matchups = matchups
        self.format = format
        self.bans = bans
        self.rounded = budget is None
        self.lineups = _FORMATS[format][0](matchups.rates, budget or Budget(), rounded=self.rounded)
        # One long fraction stands in many cells, and takes a while to convert.
        self.number = cache(self._number)

    def result(self) -> Result:
        lineups, mine, theirs = self.lineups, self.matchups.mine, self.matchups.theirs
        if self.bans:
            best = lineups.bans(self.bans)
            tables = {
                "my_bans": self._mix("What you should ban", best.mine, theirs),
                "their_bans": self._mix("What they should ban", best.theirs, mine),
                "after_bans": self._after_bans(best),
            }
        else:
            best = lineups.first_picks(lineups.my_decks, lineups.their_decks)
            tables = {
                "my_first_pick": self._mix("What you should pick first", best.mine, mine),
                "their_first_pick": self._mix("What they should pick first", best.theirs, theirs),
            }
        charts = tuple(
            Chart(table.title, "bar", key, "deck", ("share",), "How often")
            for key, table in list(tables.items())[:2]
        )
        title = f"{_FORMATS[self.format][1]}, {counted(len(mine), 'deck')} against {len(theirs)}"
        return Result(
            f"{title}, with {counted(self.bans, 'ban')} each" if self.bans else title,
            replace(self.number(best.chance), label="Chance to win the match"),
            tables=tables | {"matchups": self._matchups()},
            charts=charts,
            assumptions=tuple(self._assumptions()),
            warnings=tuple(self._warnings()),
        )

    def _number(self, chance: fmpq) -> Number:
        number = exactly(from_flint(chance))
        if self.rounded:
            return replace(number, exact=None, method="numeric", error=_ROUNDING_ERROR)
        return number

    def _mix(self, title: str, choices: list[Choice], names: list[str]) -> Table:
        columns = (
            Column("deck", "Deck"),
            Column("share", "How often"),
            Column("chance", "Your chance then"),
        )
        rows = (
            (_named(choice.decks, names), self.number(choice.share), self.number(choice.chance))
            for choice in choices
        )
        return Table.of(title, columns, rows)

    def _after_bans(self, best: Strategy) -> Table:
        """They may not ban their best, so each ban that I should make meets all of theirs."""
        names = self.matchups.mine
        rows: list[list[Cell]] = []
        for my_ban in (choice.decks for choice in best.mine if choice.share):
            for their_ban in (choice.decks for choice in best.theirs):
                picks = self.lineups.first_picks(*self.lineups.left_after(my_ban, their_ban))
                shares = {pick.decks[0]: self.number(pick.share) for pick in picks.mine}
                banned = _named(my_ban, self.matchups.theirs), _named(their_ban, names)
                picked = map(shares.get, self.lineups.my_decks)
                rows.append([*banned, self.number(picks.chance), *picked])
        columns = (
            Column("my_ban", "You ban"),
            Column("their_ban", "They ban"),
            Column("chance", "Your chance"),
            *(Column(f"my_deck_{number}", name) for number, name in enumerate(names, 1)),
        )
        return Table.of("After the bans: how often to pick each deck first", columns, rows)

    def _matchups(self) -> Table:
        mine, theirs, rates, _ = self.matchups
        columns = [Column(f"their_deck_{number}", name) for number, name in enumerate(theirs, 1)]
        rows: list[list[Cell]] = [
            [name, *map(exactly, row)] for name, row in zip(mine, rates, strict=True)
        ]
        return Table.of("Your chance in one game", [Column("deck", "Your deck"), *columns], rows)

    def _assumptions(self) -> list[Assumption]:
        _, name, rule = _FORMATS[self.format]
        mine, theirs, _, notes = self.matchups
        bans = "No deck is banned"
        if self.bans:
            bans = f"Each side bans {self.bans} of the other's decks, at the same time"
        return [
            Assumption("format", self.format, f"{name}: {rule}"),
            Assumption("my_decks", tuple(mine), f"The rows are your decks: {', '.join(mine)}"),
            Assumption(
                "their_decks", tuple(theirs), f"The columns are theirs: {', '.join(theirs)}"
            ),
            *(Assumption("table", note, note) for note in notes),
            Assumption("play", "best", "Both sides know these rates and play their best"),
            Assumption(
                "mix",
                "random",
                "Choose at random by these shares, and no reply can lower your chance; "
                "other mixes may do as well",
            ),
            Assumption("bans", self.bans, bans),
        ]

    def _warnings(self) -> list[str]:
        mine, theirs = len(self.matchups.mine), len(self.matchups.theirs)
        warnings = []
        if mine != theirs:
            warnings.append(
                f"You have {counted(mine, 'deck')} and they have {theirs}. "
                "Is a row or a column missing?"
            )
        if self.rounded:
            warnings.append("Figures marked ~ are rounded: exact ones need a larger --budget.")
        return warnings


def _named(decks: Decks, names: list[str]) -> str:
    return " and ".join(names[deck] for deck in decks)
