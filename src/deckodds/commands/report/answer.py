"""`deckodds report`: what a strong player checks first. Other commands work every figure out."""

import os
from dataclasses import replace
from math import ceil
from typing import Any, Protocol

from deckodds.commands.command import Context, card_list, pairs
from deckodds.commands.report import any_game, compare
from deckodds.commands.report.asking import Asker
from deckodds.commands.report.curve import Curve
from deckodds.commands.report.findings import Report, quoted
from deckodds.commands.report.magic import Magic
from deckodds.commands.report.pokemon import Pokemon
from deckodds.commands.report.request import ReportRequest
from deckodds.commands.report.searchers import find_what_draw_adds
from deckodds.commands.report.tables import as_result
from deckodds.commands.report.yugioh import Yugioh
from deckodds.commands.shared.compare import with_other_deck
from deckodds.commands.shared.deck import Setting, read_setting, tagged_index
from deckodds.commands.shared.on_curve import grows_by_one
from deckodds.commands.shared.seats import each_seat
from deckodds.core.cards import Deck
from deckodds.core.digits import counted
from deckodds.core.errors import DeckOddsError, InputError
from deckodds.core.result import Result
from deckodds.decks.load import find_deck, parse_deck


class GameChecks(Protocol):
    """What one kind of game adds to a report. Making it raises InputError if facts are lacking."""

    def count(self) -> None:
        """The quick findings, for which cards are only counted."""

    def play(self) -> None:
        """The findings for which the deck is played."""

    def advise(self) -> None: ...


def solve(request: ReportRequest, context: Context) -> Result:
    deck = find_deck(request.deck, files=context.files)
    setting, other_deck = with_other_deck(
        read_setting(replace(request, deck=deck), context),
        pairs(request.swap),
        request.versus,
        request.size,
        context,
        pairs(request.tag),
    )
    flags = _flags(request, setting, deck)
    if request.both_seats and other_deck:
        raise InputError("a report compares two decks or two seats, not both", "drop --both-seats")
    reports = [
        _begun(seated, setting, setting.deck, deck, flags, context) for seated in each_seat(request)
    ]
    if other_deck:
        # Its commanders and its size are settled already.
        flags = {name: flags[name] for name in ("game", "tag", "makes", "tapped")}
        flags["game"] = reports[0].game_flag
        reports.append(_begun(request, setting, other_deck, other_deck, flags, context))
    checks = [_counted(report) for report in reports]
    if not request.quick:
        if context.preview and any(checks):
            context.preview(_result(request, reports, setting))
        for report, each in zip(reports, checks, strict=True):
            _played(report, each)
        if checks[0] and len(reports) == 1:
            checks[0].advise()
    for report in reports:
        any_game.fill_up(report)
    return _result(request, reports, setting)


def _flags(request: ReportRequest, setting: Setting, deck: Deck) -> dict[str, Any]:
    """What every question about the deck repeats."""
    lists = {
        name: pairs(getattr(request, name)) for name in ("tag", "makes", "tapped", "commander")
    }
    is_text = isinstance(request.deck, Deck)
    # As text on a command line, a list of one line would be filled up to the game's size.
    needs_size = is_text and not deck.sketch and (deck.blanks or deck.format == "inline")
    return {
        "game": None if request.game is None else os.fspath(request.game),
        "size": setting.deck.size if needs_size else request.size,
        "leave_out": card_list(request.leave_out) or None,
        **lists,
    }


def _source(given: Deck | str | os.PathLike[str]) -> str:
    """The deck as a command line names it."""
    if not isinstance(given, Deck):
        return os.fspath(given)
    if given.text is not None and parse_deck(given.text).cards == given.cards:
        return given.text
    costs = ["" if card.cost is None else f"({card.cost}) " for card, _ in given.cards]
    listed = zip(given.cards, costs, strict=True)
    return ", ".join(f"{copies} {cost}{quoted(card)}" for (card, copies), cost in listed)


def _begun(
    request: ReportRequest,
    setting: Setting,
    deck: Deck,
    as_asked: Deck,
    flags: dict[str, Any],
    context: Context,
) -> Report:
    """`deck` is `as_asked` once the `flags` have had their say."""
    game = setting.game
    if game is None:
        raise InputError(
            "a report needs the game, and the list does not show it",
            "add --game NAME; `deckodds games` lists the names",
        )
    index = tagged_index(deck, request)
    index.consult()
    named = flags["game"] or next(a.value for a in setting.assumptions if a.key == "game")
    asker = Asker(as_asked, _source(request.deck), flags, context)
    report = Report(asker, index, game, str(named), request.second, pairs(request.effect, ": "))
    if not report.can_reach(1):
        raise InputError(
            f"a deck of {counted(deck.size, 'card')} cannot play one turn of {game.name}",
            "give the whole list, or fill it up with --size",
        )
    report.warnings += index.warnings
    return report


def _counted(report: Report) -> GameChecks | None:
    checks = _checks_for(report)
    if checks:
        checks.count()
    any_game.by_tag(report, with_findings=not isinstance(checks, Yugioh))
    any_game.by_copies(report)
    any_game.not_understood(report)
    return checks


def _played(report: Report, checks: GameChecks | None) -> None:
    try:
        if checks:
            checks.play()
        else:
            find_what_draw_adds(report, any_game.usual_turn(report))
    except DeckOddsError as error:
        report.warnings.append(f"Not every figure is played, as {error.message}.")
    numbers = [each.value for each in report.findings if each.value.bound == "lower"]
    if widths := [n.high - n.low for n in numbers if n.low is not None and n.high is not None]:
        margin = counted(ceil(max(widths) * 50), "point")
        report.assume(
            "simulated_player",
            '"At least ~" marks games played by a simulated player that aims only for that goal. '
            f"Best play may do better, and luck moves each by up to {margin}",
        )


def _checks_for(report: Report) -> GameChecks | None:
    """The rules decide, not the game's name, so that a user's own game file gets them too."""
    game = report.game
    try:
        if game.mana == "lands":
            return Magic(report)
        if game.mulligan == "forced":
            return Pokemon(report)
        if grows_by_one(game):
            return Curve(report)
        if game.mana == "none":
            return Yugioh(report)
    except InputError as error:
        report.warnings.append(f"Most of the report is left out, as {error}.")
        return None
    if not any_game.tags(report):
        report.asks.append(
            'Which cards does the deck need early? Name them with --tag "early=A, B" to learn '
            "how often they come."
        )
    return None


def _result(request: ReportRequest, reports: list[Report], setting: Setting) -> Result:
    if len(reports) == 1:
        return as_result(reports[0], setting)
    ours, theirs = reports
    if request.both_seats:
        return compare.two_seats(ours, theirs, setting)
    heading = "Swapped" if request.versus is None else "The other deck"
    return compare.two_decks(ours, theirs, setting, heading)
