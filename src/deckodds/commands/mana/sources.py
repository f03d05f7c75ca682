"""`deckodds mana` with no deck: how many sources a cost needs."""

from deckodds.commands.command import Context, option_name
from deckodds.commands.mana.play import TARGET, LandsPlay, target
from deckodds.commands.mana.request import ManaRequest
from deckodds.core.budget import Budget
from deckodds.core.cards import Deck
from deckodds.core.chart import Chart
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, Place
from deckodds.core.number import exactly
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.language.costs import ManaCost
from deckodds.rules.game import load_game

# The usual table: for each number of coloured symbols, the most generic mana beside them.
_USUAL = {1: 5, 2: 5, 3: 4, 4: 1}
_MOST_POINTS = 60


def answer(request: ManaRequest, context: Context) -> Result:
    play, assumptions = _setting(request, context)
    asked = [_one_colour(cost, place, play) for cost, place in request.costs()]
    costs = asked or _usual(play)
    rows: list[tuple[Cell, ...]] = []
    for name, symbols, mana in costs:
        needed = play.sources_needed(symbols, mana)
        sources = needed if request.sources is None else request.sources
        chance = play.colour_chance(sources, symbols, mana)
        rows.append((name, exactly(needed, "count"), exactly(target(mana)), exactly(chance)))
    name, symbols, mana = costs[-1]
    given = f"given {counted(mana, 'land')} by turn {mana}"
    label = f"Chance of {name} with {counted(sources, 'source')}, {given}"
    figures = {
        "sources": exactly(needed, "count", "sources", f"Needed for {name}"),
        "chance": exactly(chance, label=label),
        "on_curve": exactly(
            chance * play.lands_by(mana, mana), label="Outright, counting games short of lands"
        ),
    }
    found = figures.pop("sources" if request.sources is None else "chance")
    columns = (
        Column("cost", "Cost"),
        Column("sources", "Sources needed"),
        Column("target", "To reach"),
        Column("chance", "With those" if request.sources is None else f"With {sources}"),
    )
    title = f"Sources of a colour among {counted(play.lands, 'land')} in {play.size} cards"
    if len(asked) == 1:
        table = _by_sources(play, symbols, mana, needed, f"{name}, {given}")
        tables = {"by_sources": table}
        lines = "chance", "on_curve", "target"
        chart = Chart(f"Casting {name} on turn {mana}", "line", "by_sources", "sources", lines)
    else:
        tables = {"by_cost": Table.of("By cost", columns, rows)}
        chart = Chart(title, "bar", "by_cost", "cost", ("sources",), "Sources needed")
    return Result(
        title,
        found,
        figures,
        tables,
        charts=(chart,),
        assumptions=(*assumptions, *play.assumptions()),
    )


def _setting(request: ManaRequest, context: Context) -> tuple[LandsPlay, list[Assumption]]:
    for flag in ("tag", "makes", "tapped", "simulate", "leave_out", "commander"):
        if getattr(request, flag) not in (None, [], ()):
            raise InputError(f"{option_name(flag)} needs a deck", "give a DECK, or drop it")
    wanted = "magic" if request.game is None else request.game
    game = load_game(wanted, files=context.files)
    if (size := game.deck_size if request.size is None else request.size) < 1:
        raise InputError(f"--size must be 1 or more, not {size}")
    size = Deck((), blanks=size).size
    lands = max(1, (size * 25 + 30) // 60) if request.lands is None else request.lands
    if not 0 < lands <= size:
        raise InputError(f"--lands must lie from 1 to the deck's {size} cards, not at {lands}")
    if request.sources is not None and not 0 <= request.sources <= lands:
        raise InputError(
            f"--sources must lie from 0 to the deck's {lands} lands, not at {request.sources}",
            "a source is a land that makes the colour: raise --lands",
        )
    usual = ", at the usual rate of 25 in 60" * (request.lands is None)
    return LandsPlay(game, request.second, size, lands, Budget(request.budget)), [
        Assumption("deck_size", size, counted(size, "card")),
        Assumption("game", str(wanted), game.name),
        Assumption("land_count", lands, counted(lands, "land") + usual),
        TARGET,
    ]


def _usual(play: LandsPlay) -> list[tuple[str, int, int]]:
    return [
        (f"{generic or ''}{'W' * symbols}", symbols, generic + symbols)
        for symbols, most in _USUAL.items()
        for generic in range(most + 1)
        if play.can_reach(generic + symbols)
    ]


def _one_colour(cost: ManaCost, place: Place, play: LandsPlay) -> tuple[str, int, int]:
    """The cost's name, its coloured symbols and the lands that it takes."""
    payment = cost.cheapest
    if not payment.symbols:
        raise InputError(f"{cost} asks for no colour, so it needs no sources", "try 1WW", place)
    if len(payment.symbols) > 1:
        raise InputError(
            f"the chance of {cost} depends on how many lands make more than one of its colours",
            'give the lands as a deck, as in "9 Plains, 9 Island, 7 Dual" --makes "Dual=WU", or '
            "ask about one colour with the rest as generic mana",
            place,
        )
    if not play.can_reach(payment.lands):
        raise InputError(
            f"no number of sources casts {cost} on curve: the best chance is 0%, as "
            f"{counted(play.lands, 'land')} in {play.size} cards never make {payment.lands} drops",
            "raise --lands or --size",
            place,
        )
    name = str(cost) if "/" in str(cost) else str(cost).replace("{", "").replace("}", "")
    return name, payment.symbols[0][1], payment.lands


def _by_sources(play: LandsPlay, symbols: int, mana: int, needed: int, title: str) -> Table:
    columns = (
        Column("sources", "Sources"),
        Column("chance", "Given the lands"),
        Column("on_curve", "Outright"),
        Column("target", "To reach"),
    )
    first = max(symbols, min(needed - _MOST_POINTS // 2, play.lands - _MOST_POINTS))
    counts = range(first, min(play.lands, first + _MOST_POINTS) + 1)
    chances = {sources: play.colour_chance(sources, symbols, mana) for sources in counts}
    enough, mark = play.lands_by(mana, mana), exactly(target(mana))
    rows = ((n, exactly(chance), exactly(chance * enough), mark) for n, chance in chances.items())
    return Table.of(title, columns, rows)
