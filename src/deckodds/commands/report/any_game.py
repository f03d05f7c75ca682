"""What a report says in every game: how soon a card or a tag comes, and what was not understood."""

from functools import partial
from typing import Any

from deckodds.commands.report.asking import Question, odds
from deckodds.commands.report.findings import Report
from deckodds.commands.shared.playing import starts_in_hand
from deckodds.core.digits import counted
from deckodds.core.errors import InputError
from deckodds.core.names import identity
from deckodds.core.result import Cell

FEWEST_FINDINGS = 6
_COPIES = {1: "one-of", 2: "two-of", 3: "three-of", 4: "four-of"}
_LAST_TURN, _MOST_TAGS = 6, 7
# A list's headings become tags, and these say nothing that a game's own findings do not.
_HEADINGS = {"land", "lands", "basic", "pokemon", "trainer", "energy", "creature", "spell"}
_HEADINGS |= {"instant", "sorcery", "artifact", "enchantment", "planeswalker"}
_WHY = {"none": "What it does is left out", "part": "Only part of what it does is played"}


def last_turn(report: Report) -> int:
    return max((turn for turn in range(_LAST_TURN + 1) if report.can_reach(turn)), default=0)


def usual_turn(report: Report) -> int:
    """A game with no mana is decided sooner."""
    return min(last_turn(report), 2 if report.game.mana == "none" else 4)


def by_copies(report: Report) -> None:
    """A one-of to a four-of."""
    turn, turns = usual_turn(report), f"0-{last_turn(report)}"
    counts = [copies for copies in _COPIES if copies < report.size]
    for copies in (copies for copies in counts if copies in (1, _most_copies(report))):
        _find_copies(report, copies, turn)
    columns = {f"copies_{copies}": counted(copies, "copy", "copies") for copies in counts}
    questions = [_of_copies(report, copies, turn=turns) for copies in counts]
    _by_turn(report, "by_copies", "One card by turn, with no mulligan", columns, questions)


def fill_up(report: Report) -> None:
    """A list that has few findings of its own gets more about copies and pairs."""
    turn, most = usual_turn(report), _most_copies(report)
    more = [partial(_find_copies, report, n, turn) for n in range(2, min(most, report.size))]
    if report.size >= 2 * most:
        more += [partial(_find_both, report, most, turn), partial(_find_either, report, most)]
    more += [partial(_find_any_of, report, n, turn) for n in (5, 6, 8) if n < report.size]
    for find in more[: max(0, FEWEST_FINDINGS - len(report.findings))]:
        find()


def by_tag(report: Report, *, with_findings: bool = True) -> None:
    turn, turns = usual_turn(report), f"0-{last_turn(report)}"
    if report.game.mulligan == "forced" and not _basics(report):
        return
    named = tags(report)
    questions = [odds(f'"{tag}"', turn=turns, second=report.second) for tag in named]
    for (tag, size), asked in zip(named.items(), questions, strict=True):
        if with_findings:
            report.find(
                "Tags",
                f'"{tag}" by turn {turn}',
                asked.but(turn=turn),
                f'By turn {turn}, {{}} of games have drawn one of the {size} cards tagged "{tag}".',
            )
    columns = {f"tag_{number}": tag for number, tag in enumerate(named, 1)}
    _by_turn(report, "by_tag", "Each tag by turn, with no mulligan", columns, questions)


def tags(report: Report) -> dict[str, int]:
    """Each tag's number of cards. The user's own come last in the index, and first here."""
    index = report.index
    sizes = {tag: index.size(cards) for tag, cards in reversed(index.tags.items())}
    named = [tag for tag in sizes if sizes[tag] and tag not in _HEADINGS and '"' not in tag]
    named = [tag for tag in named if index.tags[tag] not in printings(report).values()]
    if len(named) > _MOST_TAGS:
        report.assume("tags", f"Only {_MOST_TAGS} of the {len(named)} tags are shown")
    return {tag: sizes[tag] for tag in reversed(named[:_MOST_TAGS])}


def printings(report: Report) -> dict[str, int]:
    """The tags that only gather one Pokémon's printings, which a list tells apart by set."""
    index = report.index
    tags = index.tags if report.game.mulligan == "forced" else {}
    shared = {identity(name): name for card in index.cards for name in card.tags & card.aliases}
    return {shared[identity(tag)]: cards for tag, cards in tags.items() if identity(tag) in shared}


def not_understood(report: Report) -> None:
    index = report.index
    lacking = index.matches.get(" unknown")
    unknown = lacking.value if lacking and isinstance(lacking.value, tuple) else ()
    rows: list[tuple[Cell, ...]] = []
    for card, copies in (*index.deck.zones.get("commander", ()), *report.entries()):
        if card.name in unknown:
            rows.append((copies, card.name, "It is not in the card data"))
        elif card.reading in _WHY:
            rows.append((copies, card.name, _WHY[card.reading]))
    if rows:
        columns = {"copies": "Copies", "card": "Card", "why": "Why"}
        title = "Not understood, so draws and mana may be better than shown"
        report.table("not_understood", title, columns, sorted(rows, key=lambda row: str(row[2])))


def _basics(report: Report) -> int:
    try:
        return report.index.size(report.index.kind("basic"))
    except InputError:
        return 0


def _sketch(report: Report, cards: str, goal: str, **flags: Any) -> Question:
    """A Quest, or the Basics where a hand must hold one, changes the chance of every other card."""
    held = sum(copies for card, copies in report.entries() if starts_in_hand(card))
    if report.game.mulligan != "forced" and not held:
        return report.sketch(cards, goal, second=report.second, **flags)
    if not held and 0 < _basics(report) <= report.size - 8:
        cards += f", {_basics(report)} basic"
        return report.sketch(cards, goal, second=report.second, **flags)
    first, _, last = str(flags["turn"]).partition("-")
    seen = [report.game.seen(int(turn), report.second) - held for turn in (first, last or first)]
    return odds(goal, deck=cards, size=report.size - held, seen=f"{seen[0]}-{seen[1]}")


def _of_copies(report: Report, copies: int, turn: int | str) -> Question:
    return _sketch(report, f"{copies} wanted", "wanted", turn=turn)


def _most_copies(report: Report) -> int:
    return min(report.game.max_copies or 4, 4)


def _find_copies(report: Report, copies: int, turn: int) -> None:
    what, opening = f"a {_COPIES[copies]}", report.chance(_of_copies(report, copies, turn=0))
    report.find(
        "Copies",
        f"{what.capitalize()} by turn {turn}",
        _of_copies(report, copies, turn=turn),
        f"You draw {what} by turn {turn} in {{}} of games, and open with it in {opening}.",
    )


def _find_both(report: Report, copies: int, turn: int) -> None:
    name = _COPIES[copies]
    report.find(
        "Copies",
        f"Two {name}s together by turn {turn}",
        _sketch(report, f"{copies} A, {copies} B", "A and B", turn=turn),
        f"You draw both halves of a combo of two {name}s by turn {turn} in {{}} of games.",
    )


def _find_either(report: Report, copies: int) -> None:
    name = _COPIES[copies]
    report.find(
        "Copies",
        f"Either of two {name}s in the opening hand",
        _sketch(report, f"{copies} A, {copies} B", "A or B", turn=0),
        f"You open with at least one of two {name}s in {{}} of games.",
    )


def _find_any_of(report: Report, cards: int, turn: int) -> None:
    report.find(
        "Copies",
        f"One of {cards} cards by turn {turn}",
        _of_copies(report, cards, turn=turn),
        f"If {cards} cards can do a job, you draw one by turn {turn} in {{}} of games.",
    )


def _by_turn(
    report: Report, key: str, title: str, columns: dict[str, str], questions: list[Question]
) -> None:
    if not questions:
        return
    tables = [next(iter(report.ask(asked).tables.values())) for asked in questions]
    rows = [
        (turn, *(row["chance"] for row in each))
        for turn, each in enumerate(zip(*tables, strict=False))
    ]
    report.table(key, title, {"turn": "Turn", **columns}, rows, lines=list(columns))
