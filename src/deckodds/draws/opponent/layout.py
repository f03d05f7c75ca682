"""How finely each stage of a story tells cards apart.

A *class* is as fine as the whole question needs. A *kind* joins the classes that the mulligan
and the play treat alike, and a *group* joins the kinds that the play alone treats alike. Draws are
counted by group and the opening hand by kind, so naming a card played adds no states.
"""

from collections.abc import Iterator

from deckodds.core.errors import LimitError
from deckodds.draws.opponent.story import ByPolicy, Leave, Story, Swap
from deckodds.game import counts
from deckodds.game.classes import Classes, split
from deckodds.game.goal import atoms
from deckodds.game.ways import sets_in

_MOST_KINDS = 200


class Coarser(dict[int, int]):
    """Maps cards counted by some classes to the same cards counted by unions of them."""

    def __init__(self, fine: Classes, coarse: Classes) -> None:
        super().__init__({0: 0})
        self.of = [coarse.of_card[cards.bit_length() - 1] for cards in fine.cards]
        self.masks = [0] * len(coarse.cards)
        for which, copies in enumerate(fine.copies):
            if copies:
                self.masks[self.of[which]] |= counts.field(which)

    def __missing__(self, cards: int) -> int:
        self[cards] = joined = sum(
            [counts.size(cards & mask) * counts.one(n) for n, mask in enumerate(self.masks)]
        )
        return joined


class Layout:
    """`shared` masks the kinds that have to be remembered, as their group holds others too."""

    def __init__(self, story: Story) -> None:
        in_play = list(_told_apart_in_play(story))
        self.kinds = split(story.copies, [*in_play, *_told_apart_at_first(story)])
        if len(self.kinds.copies) > _MOST_KINDS:
            raise LimitError(
                f"evidence may tell at most {_MOST_KINDS} kinds of card apart",
                "name fewer different cards in --keeps and --passed",
            )
        self.groups = self.kinds if _known_cards_return(story) else split(story.copies, in_play)
        self.by_kind = Coarser(story.classes, self.kinds)
        self.by_group = Coarser(self.kinds, self.groups)
        self.shared = sum(mask for mask in self.by_group.masks if mask.bit_count() > counts.BITS)

    def mask(self, cards: int) -> int:
        """A set that the play tells apart, as a mask of groups."""
        return sum(map(counts.field, self.groups.within(cards)))


def _told_apart_in_play(story: Story) -> Iterator[int]:
    for event in story.events:
        if isinstance(event, Leave):
            yield story.sampled_from(event)
        else:
            yield from (atom.cards for atom, _ in atoms(event.condition))
    yield from sets_in(story.steps)
    if any(step.chooses for step in story.steps):
        yield from (atom.cards for atom, _ in atoms(story.goal))


def _told_apart_at_first(story: Story) -> list[int]:
    opening = story.opening
    if isinstance(opening, Swap):
        return [cards for cards, rate in opening.rates if rate != opening.other]
    if isinstance(opening, ByPolicy):
        return list(opening.classes.cards)
    cases = opening.sure.cases if opening.sure else ()
    return [atom.cards for case, _ in cases for atom, _ in atoms(case)]


def _known_cards_return(story: Story) -> bool:
    """Whether a card that the mulligan saw can be drawn knowingly, or after a shuffle."""
    shuffles = any(step.shuffles for step in story.steps)
    return story.round is not None and (story.round.scry or (story.round.to_bottom and shuffles))
