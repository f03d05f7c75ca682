"""Pokémon: having each stage of the deck's main line in time."""

from deckodds.commands.report.asking import odds
from deckodds.commands.report.findings import Report, quoted
from deckodds.game.goal import members

_CANDY = "Rare Candy"


def find_evolution(report: Report, basics: int) -> None:
    """The main line is the longest, and of those the one with most copies of its last stage."""
    index = report.index
    held = [number for number in members(index.blanks - 1) if index.copies[number]]
    before = {number: report.effects.evolves_from(number) for number in held}
    lines = [_line(number, before) for number in held if index.size(before[number])]
    whole = [line for line in lines if line[0] & basics and all(map(index.size, line))]
    line = max(whole, key=lambda line: (len(line), index.size(line[-1])), default=None)
    if line is None or not report.can_reach(len(line)):
        return
    stages, last = list(map(report.any_of, line)), len(line)
    goal = " and ".join(f"{stage} by turn {turn}" for turn, stage in enumerate(stages, 1))
    candy = [quoted(card) for card, _ in report.entries() if card.name == _CANDY]
    how = ""
    if last == 3 and candy:
        last, how = 2, f" with {_CANDY}"
        goal = f"{stages[0]} by turn 1 and {stages[2]} and {candy[0]}"
    asked, (name,) = odds(goal, turn=last, second=report.second), index.names(line[-1])
    digs = report.effects.draw | report.effects.search
    alone = f", against {report.chance(asked)} from draws alone" if digs else ""
    report.find(
        "Evolution",
        f"The cards to evolve into {name} by turn {last}",
        report.played(asked) if digs else asked,
        f"You have each card in time to evolve into {name}{how} on turn {last} in {{}} of "
        f"games{alone}.",
    )


def _line(number: int, before: dict[int, int]) -> list[int]:
    """The cards of each stage, the first stage first."""
    line = [1 << number]
    while len(line) < 3 and (earlier := before.get(members(line[0])[0])):
        line.insert(0, earlier)
    return line
