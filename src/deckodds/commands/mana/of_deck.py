"""`deckodds mana DECK`: its spells on curve, its land drops, and the colours that it lacks."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeAlias

from deckodds.commands.command import Context, pairs
from deckodds.commands.mana.play import TARGET, LandsPlay, check_game
from deckodds.commands.mana.request import MOST_COSTS, ManaRequest
from deckodds.commands.mana.spells import Chances, OnCurve, Spell
from deckodds.commands.shared.deck import DeckRequest, read_setting, tagged_index
from deckodds.core.budget import Effort
from deckodds.core.cards import MODAL_LAND
from deckodds.core.chart import Chart
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, LimitError, Place, listed
from deckodds.core.number import Number, exactly
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.decks.load import find_deck
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.castable import Cast, faces
from deckodds.game.bind.effects import switched_off
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.lands import ManaBase, all_lands
from deckodds.language.costs import COLOURS, SNOW

# For each colour of a spell: the sources that it needs, and those that can pay for it.
Needs: TypeAlias = dict[str, tuple[int, int]]

_NAMES = dict(
    zip(
        COLOURS + SNOW,
        ("white", "blue", "black", "red", "green", "colourless", "snow"),
        strict=True,
    )
)
_DROPS = 7
# So many lands, and the turn: fewer is screw, and as many or more is flood.
_SCREW, _FLOOD = (3, 4), (8, 7)
# A list with fewer lands than this share may well have more among its unknown cards.
_FEWEST_LANDS = 0.3
_ON_CURVE = (
    "On curve is the turn of a spell's mana: one land is played a turn, and one that enters "
    "tapped pays from the next; only lands pay, and the spell need not be in hand"
)


def answer(request: ManaRequest, context: Context) -> Result:
    assert request.deck is not None
    if request.lands is not None or request.sources is not None:
        raise InputError(
            "--lands and --sources stand in for a deck, and this deck has its own",
            "drop them, or the deck",
        )
    deck = find_deck(request.deck, files=context.files)
    game = request.game or (None if deck.game or request.commander else "magic")
    asked = DeckRequest(
        deck,
        game=game,
        size=request.size,
        tag=request.tag,
        leave_out=request.leave_out,
        commander=request.commander,
    )
    setting = read_setting(asked, context)
    assert setting.game is not None
    effort = request.effort(context)
    check_game(setting.game, request.second)
    index = tagged_index(setting.deck, request)
    index.consult()
    assumptions = [Assumption("on_curve", True, _ON_CURVE), *_with_modal_lands(index)]
    base = ManaBase(index)
    if not (lands := index.size(base.lands)):
        raise InputError("this deck has no lands", 'name them, as in --makes "Dual=WU"')
    proviso = _proviso(index, base, request)
    play = LandsPlay(setting.game, request.second, setting.deck.size, lands, effort.budget)
    spells = _spells(index, base, effort)
    listed_spells = len(spells)
    spells += [Spell(str(cost), cost, place) for cost, place in request.costs()]
    if len({spell.cost for spell in spells}) > MOST_COSTS:
        raise LimitError(f"at most {MOST_COSTS} different costs can be asked about at once")
    drops, figures = _land_drops(play)
    played = None
    if request.effect:
        from deckodds.commands.mana.with_effects import WithEffects

        played = WithEffects(request, setting, effort, context)
        if "screw" in figures:
            figures["mana_with_effects"] = played.mana_by(*_SCREW)
    if spells:
        needs = {spell: _needs(spell, base, play) for spell in spells}
        colours, short = _colours(needs)
        both = list(zip(spells, OnCurve(base, play, effort).chances(spells), strict=True))
        # The costs that were asked about stay in their order.
        both[:listed_spells] = sorted(both[:listed_spells], key=_hardness)
        result = _with_spells(both, needs)
        result = replace(result, figures=short, tables={**result.tables, **colours})
        if played:
            result = played.spells(result, sorted(both, key=_hardness))
        assumptions.append(TARGET)
        if remarks := sorted({remark for spell in spells for remark in spell.cost.remarks()}):
            assumptions.append(
                Assumption("costs", tuple(remarks), f"Paid with {' and '.join(remarks)}")
            )
    else:
        turn = min(3, len(drops))
        label = f"The first {counted(turn, 'land drop')}"
        result = Result("", exactly(play.lands_by(turn, turn), label=label))
    if proviso:
        result = replace(result, answer=_provided(result.answer, proviso))
        figures = {key: _provided(figure, proviso) for key, figure in figures.items()}
    chart = Chart(drops.title, "line", "land_drops", "turn", ("chance",))
    return replace(
        result,
        title=setting.deck.title or "Mana",
        figures={**result.figures, **figures},
        tables={**result.tables, "land_drops": drops},
        charts=(*result.charts, chart),
        assumptions=(
            *setting.assumptions,
            *index.matches.values(),
            *assumptions,
            *(played.assumptions.values() if played else _ramp_left_out(index)),
            *play.assumptions(),
        ),
        warnings=tuple(dict.fromkeys([*setting.warnings, *index.warnings, *effort.warnings])),
    )


def _with_modal_lands(index: CardIndex) -> list[Assumption]:
    modal = sum(1 << n for n, card in enumerate(index.cards) if MODAL_LAND in (card.types or ()))
    if not modal:
        return []
    # The tag must not pass for the user's word on which cards are lands.
    index.add_tag("land", modal | all_lands(index))
    names = index.names(modal)
    return [Assumption("modal_lands", tuple(names), f"Counted as lands too: {listed(names)}")]


def _proviso(index: CardIndex, base: ManaBase, request: ManaRequest) -> str | None:
    """What the figures rest on, if a pasted list has unknown cards, which may be lands."""
    unknown = sum(
        1 << number
        for number, card in enumerate(index.cards)
        if card.types is None and card.cost is None and not base.lands >> number & 1
    )
    denied = any("".join(tag.lower().split()) in ("land=", "lands=") for tag in pairs(request.tag))
    if not index.size(unknown) or denied or index.deck.format == "inline":
        return None
    lands = index.size(base.lands)
    if lands < _FEWEST_LANDS * index.deck.size:
        raise InputError(
            f"with only {counted(lands, 'known land')}, some of these may be lands too: "
            f"{listed(index.names(unknown))}",
            index.or_data('name each land with --makes, or give --tag "land=" if none is'),
        )
    return f"if no land is among {counted(index.size(unknown), 'unknown card')}"


def _provided(number: Number, proviso: str) -> Number:
    return replace(number, label=f"{number.label}, {proviso}")


def _ramp_left_out(index: CardIndex) -> list[Assumption]:
    if not (off := [effect.name for effect in switched_off(AllCards(index), [])]):
        return []
    text = (
        f"Not played: {counted(len(off), 'card')} that could draw, search or make mana "
        f"({listed(off)}). --effect all counts them"
    )
    return [Assumption("effects_off", tuple(off), text)]


def _hardness(pair: tuple[Spell, Chances]) -> float:
    return (pair[1].given_lands or pair[1].outright).value


def _spells(index: CardIndex, base: ManaBase, effort: Effort) -> list[Spell]:
    """Those of the deck, and its commanders. Each face with a cost is a spell."""
    numbered = enumerate(index.cards)
    held = {card: bool(base.lands >> n & 1) for n, card in numbered if index.copies[n]}
    held |= {card: False for card, _ in index.deck.zones.get("commander", ())}
    if unknown := [c.name for c, is_land in held.items() if c.mana_cost is None and not is_land]:
        remedy = index.or_data("Ask about a cost with --cost 1WW")
        effort.warn(f"Left out, as no mana cost is known: {listed(unknown)}. {remedy}.")
    spells = [
        Spell(name, cost, Place.whole(str(cost), name), None if face else card)
        for card in held
        for face, (name, cost) in enumerate(faces(card).items())
    ]
    return sorted(spells, key=lambda spell: (spell.turn, spell.name))


def _with_spells(both: list[tuple[Spell, Chances]], needs: Mapping[Spell, Needs]) -> Result:
    columns = (
        Column("spell", "Spell"),
        Column("cost", "Cost"),
        Column("turn", "Turn"),
        Column("given_lands", "Given the lands"),
        Column("on_curve", "Outright"),
        Column("short_of", "Short of"),
    )
    rows = [
        (s.name, str(s.cost), s.turn, c.given_lands, c.outright, _short_of(needs[s]))
        for s, c in both
    ]
    spell, hardest = min(both, key=_hardness)
    given = ", given the lands" if hardest.given_lands else ", which no game has the lands for"
    label = f"Hardest to cast: {spell.name} on turn {spell.turn}{given}"
    lines = "given_lands", "on_curve"
    return Result(
        "",
        replace(hardest.given_lands or hardest.outright, label=label),
        tables={"spells": Table.of("Each spell on curve", columns, rows)},
        charts=(Chart("Each spell on curve", "bar", "spells", "spell", lines),),
    )


def _land_drops(play: LandsPlay) -> tuple[Table, dict[str, Number]]:
    last = play.clock.last_turn()
    rows = [(turn, exactly(play.lands_by(turn, turn))) for turn in range(1, min(_DROPS, last) + 1)]
    columns = Column("turn", "Turn"), Column("chance", "Chance")
    figures = {}
    if last >= _SCREW[1]:
        label = f"Screw: fewer than {_SCREW[0]} lands by turn {_SCREW[1]}"
        figures["screw"] = exactly(1 - play.lands_by(*_SCREW), label=label)
    if last >= _FLOOD[1]:
        label = f"Flood: {_FLOOD[0]} lands or more by turn {_FLOOD[1]}"
        figures["flood"] = exactly(play.lands_by(*_FLOOD), label=label)
    return Table.of("Every land drop so far", columns, rows), figures


def _needs(spell: Spell, base: ManaBase, play: LandsPlay) -> Needs:
    payment = spell.cost.cheapest
    if not play.can_reach(payment.lands):
        return {}
    payers = Cast(spell.cost, base, spell.place, spell.card).payers(None)[0]
    return {
        letters: (
            play.sources_needed(symbols, payment.lands),
            base.index.size(payers.making(letters)),
        )
        for letters, symbols in payment.symbols
    }


def _short_of(needs: Needs) -> str | None:
    short = (letters for letters, (needed, sources) in needs.items() if needed > sources)
    return ", ".join(map(_colour, short)) or None


def _colour(letters: str) -> str:
    return " or ".join(_NAMES[letter] for letter in letters)


def _colours(every: Mapping[Spell, Needs]) -> tuple[dict[str, Table], dict[str, Number]]:
    """Each colour alone, for the spell that is shortest of it."""
    needs: dict[str, tuple[int, int, Spell]] = {}
    for spell, own in every.items():
        for letters, (needed, sources) in own.items():
            if letters not in needs or needed - sources > needs[letters][0] - needs[letters][1]:
                needs[letters] = needed, sources, spell
    rows: list[tuple[Cell, ...]] = []
    figures = {}
    for letters in sorted(needs, key=lambda letters: list(map(list(_NAMES).index, letters))):
        needed, sources, spell = needs[letters]
        colour = _colour(letters)
        counts = (exactly(count, "count") for count in (needed, max(0, needed - sources)))
        rows.append((colour, sources, *counts, spell.name))
        if needed > sources:
            label = f"Short of {colour}, for {spell.name}"
            key = f"short_of_{colour.replace(' ', '_')}"
            figures[key] = exactly(needed - sources, "count", "sources", label)
    columns = (
        Column("colour", "Colour"),
        Column("sources", "Sources"),
        Column("needed", "Needed"),
        Column("short", "Short by"),
        Column("spell", "For"),
    )
    return {"colours": Table.of("Each colour on its own", columns, rows)} if rows else {}, figures
