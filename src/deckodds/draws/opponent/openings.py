"""The hands that an opponent may have kept, given what was seen of their mulligan."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import comb, lcm, prod

from deckodds.core.budget import Budget
from deckodds.draws.mulligan.dealing import Dealing, Holding, scries
from deckodds.draws.opponent.belief import Belief, Places
from deckodds.draws.opponent.layout import Coarser, Layout
from deckodds.draws.opponent.story import ByPolicy, Deal, Story, Swap
from deckodds.game import counts, hands
from deckodds.game.formulas import TRUE, Formulas

# By kind: the hand, the cards on the bottom, a card known to be on top. Then their weight.
Starts = Iterator[tuple[int, int, int, int]]


def opened(story: Story, layout: Layout, budget: Budget) -> Belief:
    """The belief once the hand is kept. It has no state if that cannot have happened."""
    opening, owed = story.opening, 0
    if isinstance(opening, Deal):
        starts = _dealt(opening, layout, budget)
    elif isinstance(opening, Swap):
        starts, owed = _swapped(opening, layout, budget), opening.tossed
    else:
        starts, owed = _by_policy(opening, layout, budget), opening.back
    by_group, deck = layout.by_group, counts.pack(layout.groups.copies)
    states: dict[Places, int] = defaultdict(int)
    for hand, bottom, top, weight in starts:
        budget.spend(3)
        if weight:
            held, low, high = by_group[hand], by_group[bottom], by_group[top]
            known, buried = hand & layout.shared, bottom & layout.shared
            places = Places(held, deck - held - low - high, known, buried, low, (high,) * bool(top))
            states[places] += weight
    belief = Belief(layout, budget, states, counts.pack(story.classes.copies))
    # Cards that went to the bottom cannot come back, so their replacements are ordinary draws.
    draws, shuffle, _ = story.round.after(owed) if story.round else (0, False, False)
    return belief.draw(0 if shuffle else draws)


def _dealt(deal: Deal, layout: Layout, budget: Budget) -> Starts:
    if deal.sure is None:
        yield 0, 0, 0, 1
        return
    formulas = Formulas(layout.kinds, budget)
    dealt, settle = hands.deal(formulas.deck, deal.hand, budget), formulas.settle(None)
    scale = lcm(*(chance.denominator for _, chance in deal.sure.cases))
    for case, chance in deal.sure.cases:
        holding = Holding(formulas, formulas.of(case))
        for hand, ways in dealt.items():
            if settle[holding[hand]] == TRUE:
                yield hand, 0, 0, ways * int(chance * scale)


def _swapped(swap: Swap, layout: Layout, budget: Budget) -> Starts:
    """A hand's weight sums over which of its cards were kept, and which others were tossed.

    Both sums are coefficients of products with a factor for each card, so neither is listed.
    """
    current, tossed, deck = swap.round, swap.tossed, counts.pack(layout.kinds.copies)
    kept = current.deal - tossed
    rates = [
        next((rate for cards, rate in swap.rates if cards & kind), swap.other)
        for kind in layout.kinds.cards
    ]
    scale = lcm(*(rate.denominator for rate in rates))
    keep = [int(rate * scale) for rate in rates]
    toss = [scale - rate for rate in keep]
    # At the game's limit, more cards may have been unwanted than could go: a random few went.
    stuck = kept if tossed == current.back[-1] else 0
    common = lcm(*(comb(tossed + n, n) for n in range(stuck + 1)))
    shares = [common // comb(tossed + n, n) for n in range(stuck + 1)]
    effort = (1 + current.deal * (1 + stuck)) * (1 + (current.deal * scale.bit_length()) // 300)

    @cache
    def keeping(hand: int) -> dict[tuple[int, int], int]:
        """By how many of these cards were kept, and how many of those were unwanted."""
        if not hand:
            return {(0, 0): 1}
        budget.spend(effort // 2)
        kind = counts.present(hand)[0]
        fewer = keeping(hand - counts.one(kind))
        more = defaultdict(int, fewer)
        for (n, unwanted), weight in fewer.items():
            if n < kept:
                more[n + 1, unwanted] += weight * keep[kind]
                if stuck:
                    more[n + 1, unwanted + 1] += weight * toss[kind]
        return more

    @cache
    def tossing(hand: int) -> list[int]:
        """By how many were tossed, of the cards outside this hand."""
        if not hand:
            series = [1] + [0] * tossed
            for copies, rate in zip(layout.kinds.copies, toss, strict=True):
                series = [
                    sum(series[n - m] * comb(copies, m) * rate**m for m in range(n + 1))
                    for n in range(tossed + 1)
                ]
            return series
        kind = counts.present(hand)[0]
        series = list(tossing(hand - counts.one(kind)))
        for n in range(1, tossed + 1):
            series[n] -= series[n - 1] * toss[kind]
        return series

    for hand, ways in hands.deal(deck, kept if current.to_bottom else current.deal, budget).items():
        weight = ways * sum(keeping(hand).get((kept, n), 0) * s for n, s in enumerate(shares))
        if not current.to_bottom:
            yield hand, 0, 0, weight * tossing(hand)[tossed]
        elif weight:
            for back, choices in hands.deal(deck - hand, tossed, budget).items():
                unwanted = prod(toss[n] ** counts.held(back, n) for n in counts.present(back))
                yield hand, back, 0, weight * choices * unwanted


def _by_policy(seen: ByPolicy, layout: Layout, budget: Budget) -> Starts:
    """Hands given up earlier were shuffled back, so they say nothing of the one that was kept."""
    rounds = Dealing(Formulas(seen.classes, budget)).played(seen.step)
    if seen.taken not in rounds:
        return
    current, played = seen.step.rounds[seen.taken], rounds[seen.taken]
    deck, by_class = counts.pack(layout.kinds.copies), Coarser(layout.kinds, seen.classes)
    found: list[tuple[int, int, Fraction]] = []
    for hand, ways in hands.deal(deck, current.deal, budget).items():
        back = played.back.get(by_class[hand])
        if back is not None and counts.size(back) == seen.back:
            parts = _parts(hand, back, by_class, budget)
            budget.spend(4 * len(parts))
            total = sum(parts.values())
            found += [(hand, part, Fraction(ways * n, total)) for part, n in parts.items()]
    scale = lcm(*(weight.denominator for _, _, weight in found))
    kept = current.after(seen.back)
    for hand, back, share in found:
        weight = share.numerator * scale // share.denominator
        if kept.scry:
            for kind, ways, _ in scries(deck - hand):
                card, goes = counts.one(kind), (by_class[hand], by_class.of[kind]) in played.scried
                yield hand, card * goes, card * (not goes), weight * ways
        elif not kept.shuffle:
            yield hand - back, back, 0, weight
        else:
            for new, ways in hands.deal(deck - hand, seen.back, budget).items():
                yield hand - back + new, 0, 0, weight * ways


def _parts(hand: int, back: int, by_class: Coarser, budget: Budget) -> dict[int, int]:
    """The kinds that may go back. A policy picks evenly among cards that it sees alike."""
    parts = {0: 1}
    for which in counts.present(back):
        picks = hands.deal(hand & by_class.masks[which], counts.held(back, which), budget)
        parts = {part + pick: m * n for part, m in parts.items() for pick, n in picks.items()}
    return parts
