"""The order in which to take the classes, which decides how many states a count needs."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from itertools import accumulate, chain
from math import prod

from deckodds.game import counts
from deckodds.game.formulas import Atom, Formulas
from deckodds.game.goal import Zone

# A part of the goal that reads more classes than this says little about which belong together.
_WIDEST = 24
# Parts of a goal look much alike from one remainder to the next, so a sample of them will do.
_MOST_PARTS = 2000
# Where no order can give more states than this, finding a good one costs more than it saves.
_FEW_STATES = 400
# With more classes than this, only a goal whose parts share few cards can be counted at all.
_MANY = 40


def survey(formulas: Formulas, roots: Iterable[int], to: Zone) -> list[tuple[int, int]]:
    """The classes that these formulas read, in a good order, each with its highest threshold."""
    caps: dict[int, int] = {}
    numbers = formulas.reachable(roots)
    for node in map(formulas.nodes.__getitem__, numbers):
        if isinstance(node, Atom):
            need = node.need if node.zone.counts(to) else 0
            for which in counts.present(node.mask):
                caps[which] = max(need, caps.get(which, 0))
    if len(caps) < 3 or prod([cap + 1 for cap in caps.values()]) <= _FEW_STATES:
        return list(caps.items())
    groups: dict[int, list[int]] = {}
    for mask in map(formulas.masks.__getitem__, numbers):
        if 1 < mask.bit_count() // counts.BITS <= _WIDEST and len(groups) < _MOST_PARTS:
            groups[mask] = counts.present(mask)
    formulas.budget.spend(len(caps) ** 2 // 50 + sum(len(g) ** 2 for g in groups.values()) // 10)
    parts = list(groups.values())
    order = _finishing_first(list(caps), parts)
    if len(caps) > _MANY and (sparse := _branch_by_branch(list(caps), parts)):
        order = min(order, sparse, key=lambda order: _states(order, parts))
    return [(which, caps[which]) for which in order]


def _finishing_first(classes: list[int], groups: list[list[int]]) -> list[int]:
    """Greedily take the class that does most to finish the parts which are half decided."""
    groups_of = defaultdict(list)
    urgency = dict.fromkeys(sorted(classes), 0.0)
    for group in map(list, groups):
        share = [3.0 ** -len(group) / 2]
        for which in group:
            groups_of[which].append((group, share))
            urgency[which] += share[0]
    order = []
    while urgency:
        taken = max(urgency, key=urgency.__getitem__)
        order.append(taken)
        del urgency[taken]
        for group, share in groups_of[taken]:
            group.remove(taken)
            before, share[0] = share[0], 3.0 ** -len(group)
            for which in group:
                urgency[which] += share[0] - before
    return order


def _branch_by_branch(classes: list[int], groups: list[list[int]]) -> list[int] | None:
    """Lay the classes out as a tree, and finish each branch, largest first, before the next.

    The tree is that of minimum-degree elimination. None if the goal is too tangled to have one.
    """
    near: dict[int, set[int]] = {which: set() for which in classes}
    for group in groups:
        for which in group:
            near[which].update(other for other in group if other != which)
    waiting = [(len(others), which) for which, others in near.items()]
    heapify(waiting)
    later: dict[int, set[int]] = {}
    while waiting:
        degree, which = heappop(waiting)
        if which in near and degree == len(near[which]):
            if degree > _MANY:
                return None
            later[which] = others = near.pop(which)
            for other in others:
                near[other] = (near[other] | others) - {which, other}
                heappush(waiting, (len(near[other]), other))
    place = {which: n for n, which in enumerate(later)}
    branches: dict[int | None, list[list[int]]] = defaultdict(list)
    for which, others in later.items():
        branch = [*chain(*sorted(branches.pop(which, []), key=len, reverse=True)), which]
        branches[min(others, key=place.__getitem__, default=None)].append(branch)
    return list(chain(*branches[None]))


def _states(order: list[int], groups: list[list[int]]) -> int:
    """A rough count of the states: each different half-decided part may double them."""
    place = {which: n for n, which in enumerate(order)}
    since: dict[tuple[int, ...], int] = {}
    for places in (sorted(map(place.__getitem__, group)) for group in groups):
        for taken, at in enumerate(places[:-1], 1):
            rest = tuple(places[taken:])
            since[rest] = min(at, since.get(rest, at))
    changes = [0] * len(order)
    for rest, at in since.items():
        changes[at] += 1
        changes[rest[0]] -= 1
    return sum(1 << parts for parts in accumulate(changes))
