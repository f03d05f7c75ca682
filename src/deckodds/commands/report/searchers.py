"""What a deck's draw and search cards add to the chance of having a card."""

from collections import defaultdict

from deckodds.commands.report.asking import Question, odds
from deckodds.commands.report.findings import Report, is_above, joined, quoted, spoken
from deckodds.core.digits import counted
from deckodds.core.result import Cell
from deckodds.game.goal import members

_MOST_ROWS, _MOST_FINDINGS = 10, 3
# Draw cards are left out if fewer than one card in so many is one.
_RARE = 20
_COPIES = {1: "a one-of", 2: "a two-of", 3: "a three-of", 4: "a four-of"}


def find_what_draw_adds(report: Report, turn: int, spells: int = -1) -> None:
    """Measured on one of the `spells` that does nothing itself, and that few searchers find."""
    effects, index = report.effects, report.index
    digging = effects.draw | effects.search
    idle = members(spells & ~digging & ~effects.ramp & index.blanks - 1)
    plain = [number for number in idle if index.copies[number] in _COPIES]
    if index.size(effects.draw) * _RARE < report.size or not plain or not report.can_reach(turn):
        return
    number = min(plain, key=lambda n: (-index.copies[n], index.size(effects.searchers(1 << n))))
    card, what = index.cards[number], _COPIES[index.copies[number]]
    asked = odds(quoted(card), turn=turn, second=report.second)
    helping = effects.draw | effects.searchers(1 << number)
    kind = "draw card" if helping == effects.draw else "draw and search card"
    if not is_above(report.chance(report.played(asked)), report.chance(asked)):
        return
    report.find(
        "Draw",
        f"{what.capitalize()} by turn {turn}, with the draw cards",
        report.played(asked),
        f"Digging with your {counted(index.size(helping), kind)}, you find {what} such as "
        f"{card.name} by turn {turn} in {{}} of games, against {spoken(report.chance(asked))} "
        "without them.",
    )


def find_searched(report: Report) -> None:
    """Each card in the opening hand, counting its searchers. The most searched come first."""
    index, effects = report.index, report.effects
    alike: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number in members(index.blanks - 1):
        if index.copies[number] and (searchers := effects.searchers(1 << number)):
            alike[searchers, index.copies[number]].append(number)
    best = sorted(alike, key=lambda key: -index.size(key[0]) - key[1])
    rows: list[tuple[Cell, ...]] = []
    for searchers, copies in best[:_MOST_ROWS]:
        cards = [index.cards[number] for number in alike[searchers, copies]]
        drawn = odds(quoted(cards[0]), turn=1, second=report.second)
        asked = _with(report, drawn, searchers)
        seats = [report.chance(asked.but(second=second)) for second in (False, True)]
        names = joined((card.name for card in cards), 1)
        rows.append((names, copies, index.size(searchers), report.chance(drawn), *seats))
        if len(rows) <= _MOST_FINDINGS:
            report.find(
                "Searchers",
                f"Opening {cards[0].name}, with its searchers",
                asked,
                f"You open or search {cards[0].name} in {{}} of games, and draw it in "
                f"{report.chance(drawn)}. It has {counted(index.size(searchers), 'searcher')}: "
                f"{joined(index.names(searchers))}.",
            )
    if rows:
        columns = {"card": "Card", "copies": "Copies", "searchers": "Searchers", "drawn": "Drawn"}
        columns |= {"first": "Going first", "second": "Going second"}
        title = "Each card on your first turn, counting its searchers"
        report.table("searched", title, columns, rows, bars=("drawn", "first", "second"))


def _with(report: Report, asked: Question, searchers: int) -> Question:
    return report.played(asked, 1.2).but(effect=report.effects.only(searchers))
