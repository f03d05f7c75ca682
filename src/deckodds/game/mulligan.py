"""Every game's mulligan as rounds of one shape, and the policies that play them."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import comb
from typing import NamedTuple, TypeAlias

from deckodds.core.errors import InputError
from deckodds.game.goal import DEAL, AtLeast, Condition, Observe, Zone, all_of, negated
from deckodds.rules.game import Game

SHRINKING = ("london", "vancouver", "paris")


class Kept(NamedTuple):
    """In this order: cards are drawn, the deck is shuffled, and its top card is scried."""

    draws: int
    shuffle: bool
    scry: bool


class Round(NamedTuple):
    """One look at a hand. In any round but the last, all of it may be given up for the next.

    Otherwise a number of its cards that is in `back` leaves the hand, for the bottom or to be
    shuffled in; with `refill` they are replaced first. With `scry`, the top card is then seen,
    and may go to the bottom.
    """

    deal: int
    back: tuple[int, ...] = (0,)
    refill: bool = False
    to_bottom: bool = False
    scry: bool = False

    @property
    def kept(self) -> int:
        return self.deal if self.refill else self.deal - self.back[0]

    def after(self, sent_back: int) -> "Kept":
        """What follows once a hand is kept, and so many of its cards lie under the deck."""
        draws = sent_back if self.refill else 0
        return Kept(draws, bool(draws) and not self.to_bottom, self.scry)

    @property
    def by_card(self) -> bool:
        """Whether single cards may be swapped, and not only the whole hand."""
        return self.refill and 1 in self.back


class Best(NamedTuple):
    """The choices that make the goal likeliest."""


class KeepCards(NamedTuple):
    """Keep up to so many copies of each set (all, if None), and toss the rest."""

    limits: tuple[tuple[int, int | None], ...]


class KeepIf(NamedTuple):
    condition: Condition


class KeepLands(NamedTuple):
    """`going` lists sets of lands in the order that they are put back."""

    lands: int
    going: tuple[int, ...] = ()


PolicyFunction: TypeAlias = Callable[[tuple[str, ...], int], bool | Iterable[str]]


class Ask(NamedTuple):
    """A user's function, and the name that it is shown for each class."""

    function: PolicyFunction
    names: tuple[str, ...]


Policy: TypeAlias = Best | KeepCards | KeepIf | KeepLands | Ask


class Choice(NamedTuple):
    """Mulligan `again`, or keep the hand less `back`, which counts cards by class."""

    again: bool
    back: tuple[int, ...]


class Mulligan(NamedTuple):
    """The step that deals the opening hand.

    `wanted` is the set of cards that help the goal. `put_back` lists the sets that leave a hand
    first; if it is None, what a policy leaves open is chosen to suit the goal. To weigh one
    choice, `opening` is the hand dealt after `taken` mulligans, and `choice` what is done with it.
    The cards of the set `starting` are in every hand that is dealt.
    """

    rounds: tuple[Round, ...]
    policy: Policy
    wanted: int
    put_back: tuple[int, ...] | None = None
    scry_by_rule: bool = False
    taken: int = 0
    opening: tuple[int, ...] | None = None
    choice: Choice | None = None
    starting: int = 0

    @property
    def open_choices(self) -> list[str]:
        """What is chosen to suit the goal. With none, the policy is fixed."""
        rounds = self.rounds[self.taken :]
        if self.choice is not None:
            rounds = rounds[1:] if self.choice.again else ()
        found = ["which hands to keep"] if rounds and isinstance(self.policy, Best) else []
        by_rule = self.put_back is not None or isinstance(self.policy, KeepLands)
        if not by_rule and any(r.kept < r.deal for r in rounds):
            found.append("which cards to put back")
        if not self.scry_by_rule and any(r.scry for r in rounds or [self.rounds[self.taken]]):
            found.append("the scry")
        return found

    def keeping_wanted(self) -> "Mulligan":
        """The rule of thumb: keep the goal's cards, or a whole hand that has one."""
        if self.rounds[0].by_card:
            return self._replace(policy=KeepCards(((self.wanted, None),)))
        return self._replace(policy=KeepIf(AtLeast(int(bool(self.wanted)), self.wanted)))

    def by_rule(self) -> "Mulligan":
        """A fixed policy to stand in for this one, which can only do as well or worse."""
        fixed = self.keeping_wanted() if isinstance(self.policy, Best) else self
        return fixed._replace(put_back=self.put_back or (), scry_by_rule=True)


def rounds_of(game: Game, second: bool, size: int, down_to: int | None) -> tuple[Round, ...]:
    hand, kind = game.hand(second), game.mulligan
    if kind in ("none", "forced"):
        but = " but its forced redraw, which always applies" if kind == "forced" else ""
        raise InputError(f"{game.name} has no mulligan{but}", "ask `odds` with no --mulligan")
    if down_to is not None and kind not in SHRINKING:
        raise InputError(f"a mulligan in {game.name} never shrinks the hand", "drop --down-to")
    if kind == "redraw":
        return Round(hand), Round(hand)
    if kind not in SHRINKING:
        most = hand if game.swap_at_most is None else min(hand, game.swap_at_most)
        if hand + most > size:
            raise InputError(
                f"a deck of {size} cannot deal {hand} cards and replace {most} of them",
                "fill the deck up with --size",
            )
        back = (0, hand) if game.swap_whole_hand else tuple(range(most + 1))
        return (Round(hand, back, refill=True, to_bottom=kind == "bottom"),)
    smallest = min(1, hand) if down_to is None else down_to
    if not 0 <= smallest <= hand:
        raise InputError(f"--down-to must lie from 0 to {hand}, not at {smallest}")
    short = [0] * game.free_mulligans + list(range(hand - smallest + 1))
    if kind == "london":
        return tuple(Round(hand, (n,), to_bottom=True) for n in short)
    return tuple(Round(hand - n, scry=kind == "vancouver" and n > 0) for n in short)


def rule_in_words(rounds: tuple[Round, ...]) -> str:
    first, last = rounds[0], rounds[-1]
    if first.refill:
        most = first.back[-1]
        what = "any cards" if most == first.deal else f"up to {most} cards"
        where = (
            "to the bottom, unshuffled" if first.to_bottom else "back into the shuffle afterwards"
        )
        what = what if first.by_card else "the whole hand"
        return f"{what} may be replaced once; what is tossed goes {where}"
    free = sum(r.kept == first.kept for r in rounds) - 1
    if last.kept == first.kept:
        return "the whole hand may be shuffled in and redrawn " + (
            "once" if free == 1 else f"{free} times"
        )
    each = "puts one more card on the bottom" if last.to_bottom else "deals one card fewer"
    return (
        f"each mulligan{f' after {free} free' * bool(free)} {each}, down to a hand of {last.kept}"
        + "; a short hand scries 1" * last.scry
    )


METHODS = {
    "redraw": "A hand with no Basic is dealt again",
    "first": "One Basic is dealt first, then the rest of the hand",
    "swap": "In a hand with no Basic, one card is swapped for a Basic",
}


def sure_basic(method: str, cards: int, basics: int, deck_size: int, hand: int) -> Observe:
    """Every method treats hands with the same number of Basics alike, so it only reweighs them."""

    def at_least(need: int) -> AtLeast:
        return AtLeast(need, cards, Zone.HAND, DEAL)

    if method == "first":
        return Observe(
            tuple(
                (all_of([at_least(n), negated(at_least(n + 1))]), Fraction(n, hand))
                for n in range(1, hand + 1)
            )
        )
    with_none = comb(deck_size - basics, hand)
    if method == "redraw" or not with_none:
        return Observe(((at_least(1), Fraction(1)),))
    with_one = basics * comb(deck_size - basics, hand - 1)
    return Observe(
        (
            (all_of([at_least(1), negated(at_least(2))]), Fraction(1)),
            (at_least(2), Fraction(with_one, with_one + with_none)),
        )
    )
