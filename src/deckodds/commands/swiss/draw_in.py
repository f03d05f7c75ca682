"""Can I draw in? My chance of the cut if I draw and if I play, from pasted standings."""

from collections.abc import Iterator
from fractions import Fraction
from os import PathLike
from typing import NamedTuple

from deckodds.commands.command import Context
from deckodds.commands.shared.pasted import pasted_text
from deckodds.commands.shared.win_rates import rate_text
from deckodds.commands.swiss import flags
from deckodds.commands.swiss.question import HALVES, Question, halves
from deckodds.commands.swiss.request import SwissRequest
from deckodds.commands.swiss.standings.players import in_points
from deckodds.core import digits
from deckodds.core.chart import Chart
from deckodds.core.digits import counted, percent
from deckodds.core.number import Number, exactly
from deckodds.core.result import Assumption, Column, Note, Result, Table
from deckodds.tournament.draw_in import Action, CutChances, mixed
from deckodds.tournament.pairing import pair


def draw_in(request: SwissRequest, source: str | PathLike[str], context: Context) -> Result:
    question = Question(request, pasted_text(source, "--standings", files=context.files), context)
    return _Answer(question).result()


class _Seat(NamedTuple):
    """An opponent whom I may meet, in half points or None for the bye, and how likely that is."""

    opponent: int | None
    chance: Fraction


class _Answer:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.last = question.last
        self.points = halves(question.me.points)
        self.seats = self._seats()
        self.opponents = [seat.opponent for seat in self.seats if seat.opponent is not None]
        self.draws = self._by_seat("draw")
        self.plays = self._by_seat("play")
        self.draw, self.play = self._over_seats(self.draws), self._over_seats(self.plays)
        self.unseen = self._over_seats(self._by_seat("unseen draw"))
        self.twice = None
        if question.rounds == 2:
            self.twice = self._over_seats(self._by_seat("draw", draw_again=True))

    def result(self) -> Result:
        question = self.question
        choices = {"Draw": self.draw, "Play": self.play}
        figures = {"play": exactly(self.play.cut, label="If you play")}
        if self.twice:
            choices["Draw twice"] = self.twice
            figures["draw_twice"] = exactly(self.twice.cut, label="If you draw both rounds")
        if self.unseen.cut != self.draw.cut:
            label = "If you draw, and the other tables decide before they know it"
            figures["draw_unseen"] = exactly(self.unseen.cut, label=label)
        who = f"{question.me.name} on" if question.me.name else "On"
        title = (
            f"{who} {in_points(question.me.points)}, with {counted(question.rounds, 'round')} left"
        )
        return Result(
            title,
            exactly(self.draw.cut, label=f"Chance of the top {question.top} if you draw"),
            figures,
            {
                "by_choice": _by_choice(choices),
                "by_opponent": self._by_opponent(),
                "standings": self._standings(),
            },
            notes={"advice": Note("Advice", "\n".join(self._advice()))},
            charts=(Chart(title, "bar", "by_choice", "choice", ("cut",)),),
            assumptions=tuple(self._assumptions()),
            warnings=(*question.warnings, *self._risks()),
        )

    def _seats(self) -> list[_Seat]:
        if self.question.opponent:
            return [_Seat(halves(self.question.opponent.points), Fraction(1))]
        seats = pair(self.last.field).opponents(self.points)
        return [_Seat(opponent, Fraction(n, sum(seats.values()))) for opponent, n in seats.items()]

    def _by_seat(self, action: Action, *, draw_again: bool = False) -> list[CutChances]:
        return [
            self.last.chances(self.points, seat.opponent, action, draw_again=draw_again)
            for seat in self.seats
        ]

    def _over_seats(self, chances: list[CutChances]) -> CutChances:
        return mixed(zip((seat.chance for seat in self.seats), chances, strict=True))

    def _by_opponent(self) -> Table:
        columns = (
            Column("opponent", "Opponent"),
            Column("chance", "Chance"),
            Column("draw", "If you draw"),
            Column("play", "If you play"),
            Column("safe_for_opponent", "A draw is safe for them"),
        )
        rows = (
            (
                "a bye" if opponent is None else in_points(Fraction(opponent, HALVES)),
                exactly(chance),
                exactly(draw.cut),
                exactly(play.cut),
                None if opponent is None else self.last.draw_is_safe_for(opponent, self.points),
            )
            for (opponent, chance), draw, play in zip(
                self.seats, self.draws, self.plays, strict=True
            )
        )
        return Table.of("By opponent", columns, rows)

    def _standings(self) -> Table:
        columns = Column("points", "Points"), Column("players", "Players")
        rows = ((_shown(points), players) for points, players in self.last.field)
        return Table.of("The standings as read", columns, rows)

    def _advice(self) -> Iterator[str]:
        draw, play = self.draw, self.play
        if not self.opponents:
            yield "You get the bye, so there is nothing to decide."
            return
        gains = [one.cut - other.cut for one, other in zip(self.draws, self.plays, strict=True)]
        if draw.cut == play.cut == 0:
            yield "You cannot make the cut, even by winning."
        elif draw.cut == play.cut == 1 and not any(self._risks()):
            yield "You are in, whether you draw, win or lose."
        elif self.unseen.cut < draw.cut == 1:
            yield "A draw puts you in on points, unless another table draws without knowing of it."
            yield "See who has drawn before you agree."
        elif draw.cut == 1:
            yield "Draw: that puts you in on points."
        elif min(gains) < 0 < max(gains):
            yield "It depends on your pairing: see the table by opponent, or give --opponent."
        elif draw.cut == play.cut:
            yield f"Drawing and playing are worth the same, {percent(draw.cut)}."
        elif draw.cut > play.cut:
            yield f"A draw is not safe, but gives {percent(draw.cut)} against {percent(play.cut)}."
        else:
            yield f"Play: that gives {percent(play.cut)}, and a draw {percent(draw.cut)}."
        if self.twice and self.twice.cut > max(draw.cut, play.cut):
            yield f"Two draws give {percent(self.twice.cut)}, but need both opponents to agree."
        yield from self._about_tiebreakers()
        if self.question.rounds == 1 and self._worst_place(drawn=True) <= self.question.top:
            yield "A draw is safe whatever the other tables do."
        if draw.cut > play.cut and not all(
            self.last.draw_is_safe_for(opponent, self.points) for opponent in self.opponents
        ):
            yield "A draw may not be safe for your opponent, who can refuse it."

    def _worst_place(self, *, drawn: bool) -> int:
        places = (self.last.worst_place(self.points, each, drawn=drawn) for each in self.opponents)
        return max(places, default=0)

    def _risks(self) -> Iterator[str]:
        """A chance of 100% may rest on how the other tables decide."""
        if self.question.rounds == 2:
            if self.draw.cut == 1 or (self.twice and self.twice.cut == 1):
                yield (
                    "100% holds only if the other tables draw just where it is safe. "
                    "Ask again with the standings before the last round."
                )
            return
        for result, chances in (("a draw", self.draw), ("a loss", self.play)):
            worst = self._worst_place(drawn=chances is self.draw)
            if chances.cut == 1 and worst > self.question.top:
                yield (
                    f"If other tables do not decide as assumed, {result} could leave you "
                    f"in place {worst}."
                )

    def _about_tiebreakers(self) -> Iterator[str]:
        if self.draw.tied == 1:
            yield "After a draw, only tiebreakers decide."
        elif self.draw.tied:
            yield f"After a draw, tiebreakers decide {percent(self.draw.tied)} of the time."
        if self.play.tied:
            yield f"If you play, tiebreakers decide {percent(self.play.tied)} of the time."
        me = self.question.me
        level = [player for player in self.question.standings.players if player.points == me.points]
        is_ranked = me.rank is not None and len({player.rank for player in level}) > 1
        if is_ranked and (self.draw.tied or self.play.tied):
            yield (
                f"Tiebreakers count as random here. Yours now rank {level.index(me) + 1} of the "
                f"{len(level)} on {in_points(me.points)}."
            )

    def _assumptions(self) -> Iterator[Assumption]:
        question, standings = self.question, self.question.standings
        yield Assumption(
            "draws",
            "when safe",
            "Other tables draw, from the top down, where both players are then sure of the cut "
            "on points; they know whether you draw, and no other match is drawn",
        )
        left = "The next round is the last"
        if question.rounds == 2:
            left = "Two rounds are left, and in the last you too draw if that is safe for both"
        yield Assumption("rounds_left", question.rounds, left)
        rate = rate_text(question.win_rate)
        text = f"You win a match with a chance of {rate}, and all other matches are even"
        yield Assumption("win_rate", digits.fraction(question.win_rate), text)
        yield from (flags.PAIRING, flags.TIES)
        if question.opponent:
            opponent = (
                question.opponent.name or f"a player on {in_points(question.opponent.points)}"
            )
            yield Assumption("opponent", opponent, f"Your next opponent is {opponent}")
        yield Assumption(
            "scoring", tuple(map(digits.fraction, standings.scoring)), str(standings.scoring)
        )
        text = f"{counted(len(standings.players), 'player')} play on, and nobody else drops out"
        if gone := len(standings.dropped) + len(standings.behind):
            text += f"; {gone} who dropped or missed a round cannot make the cut"
        yield Assumption("players", len(standings.players), text)


def _by_choice(choices: dict[str, CutChances]) -> Table:
    columns = (
        Column("choice", "Choice"),
        Column("cut", "Chance"),
        Column("on_points", "In on points"),
        Column("tiebreakers", "Tiebreakers decide"),
        Column("out", "Out on points"),
    )
    rows = (
        (choice, exactly(cut), exactly(on_points), exactly(tied), exactly(1 - on_points - tied))
        for choice, (on_points, tied, cut) in choices.items()
    )
    return Table.of("Draw or play", columns, rows)


def _shown(in_halves: int) -> Number:
    return exactly(Fraction(in_halves, HALVES), "count")
