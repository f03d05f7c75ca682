"""Magic and Commander: the lands, the colours, and the mana that the deck makes when played."""

from deckodds.commands.report.advice import advise_on_size
from deckodds.commands.report.colours import Colours
from deckodds.commands.report.findings import Report, joined, quoted
from deckodds.commands.report.land_changes import LandChanges
from deckodds.commands.report.lands import Lands
from deckodds.commands.report.ramp import Ramp
from deckodds.commands.report.searchers import find_what_draw_adds
from deckodds.core.cards import MODAL_LAND
from deckodds.core.errors import InputError
from deckodds.game.bind.tags import add_tags


class Magic:
    def __init__(self, report: Report) -> None:
        self.report = report
        _count_modal_lands(report)
        lands = report.index.kind("land")
        if not report.index.size(lands):
            raise InputError("this deck has no lands", 'name them, as in --tag "land=A, B"')
        self.lands = Lands(report, lands)
        # Raises if the deck is too small for these turns, or the game has no such mulligan.
        report.ask(self.lands.kept("land", 7))
        self.ramp = Ramp(report, self.lands)
        self.colours: Colours | None = None

    def count(self) -> None:
        report = self.report
        self.lands.count()
        seat = "On the draw" if report.second else "On the play"
        if report.game.seen(1, False) != report.game.seen(1, True):
            report.assume("second", seat + ("" if report.second else "; --second is on the draw"))
        policy = report.ask(self.lands.kept("land", 7)).assumptions
        kept = next(each for each in policy if each.key == "mulligan")
        report.assumptions.append(kept._replace(text=kept.text.partition(";")[0]))
        try:
            self.colours = Colours(report, self.lands)
            self.colours.count()
            self.ramp.count()
        except InputError as error:
            self.colours = None
            report.warnings.append(f"Colours are left out, as {error}.")

    def play(self) -> None:
        self.ramp.play()
        if self.colours:
            self.colours.play(self.ramp)
        if self.report.game.max_copies != 1:
            find_what_draw_adds(self.report, 5, ~self.lands.lands)

    def advise(self) -> None:
        self.lands.advise()
        if self.colours:
            LandChanges(self.colours).advise()
        self.ramp.advise()
        advise_on_size(self.report, 4, "a four-of", 4)


def _count_modal_lands(report: Report) -> None:
    modal = [card for card, _ in report.entries() if MODAL_LAND in (card.types or ())]
    if modal:
        tag = f"land={', '.join(map(quoted, modal))}"
        add_tags(report.index, [tag])
        report.asker.flags["tag"] = [*report.asker.flags["tag"], tag]
        names = joined(card.name for card in modal)
        report.assume("modal_lands", f"Counted as lands, which their backs are: {names}")
