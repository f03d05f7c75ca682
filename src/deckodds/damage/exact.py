"""What a volley does, from two recurrences over who has died that never ask how hurt the rest are.

Take the sequences of n hits that kill just the set D. Their chances differ only by when the
deaths came, so the chance of D is `timing(D, n) * ways(D, n) / n!`: one factor sums over the
moments of death, and the other counts the ways to spread the r spare hits and kill nobody else.
With a survivors, and each factor scaled so that the healths drop out,

    timing(D, n) = r * timing(D, n-1) / a + sum over i in D of timing(D - i, n-1) / (a + 1)
    r * ways(D, n) = a * n * ways(D, n-1) - sum over i not in D of ways(D + i, n)

Targets that take the same number of hits form a group, and a state holds only how many of
each group are dead. The sums then run over groups.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from math import comb, factorial, lcm
from operator import itemgetter
from typing import NamedTuple, TypeAlias, cast

from deckodds.core import limits
from deckodds.core.budget import Budget, OverBudget
from deckodds.damage.board import HEROES, Board
from deckodds.game.goal import members

# A state is an integer with this many bits for each group's count.
_FIELD = 4
_Getter: TypeAlias = Callable[[list[int]], tuple[int, ...]]


class Group(NamedTuple):
    """`size` targets that each die of `need` hits. `one` is the state of one of them."""

    need: int
    size: int
    one: int


class States:
    """Those that `hits` can reach, cheapest first. `endless` more targets never leave the pool."""

    def __init__(self, groups: Sequence[Group], endless: int, hits: int) -> None:
        # Each with the hits spent on it, its survivors, and the fraction that starts its `ways`.
        found = [(0, 0, endless + sum(group.size for group in groups), 1, 1)]
        for need, size, one in groups:
            fresh, earlier = found, factorial(need - 1)
            for left in range(size, 0, -1):
                fresh = [
                    (spent + need, key + one, alive - 1, top * left, bottom * earlier)
                    for spent, key, alive, top, bottom in fresh
                    if spent + need <= hits
                ]
                found = found + fresh
        found.sort()
        self._found = found
        self._groups = groups
        self._spent = [spent for spent, *_ in found]
        self._alive = [alive for _, _, alive, _, _ in found]
        self.hits = hits
        self.places = {state[1]: place for place, state in enumerate(found)}
        self.scale = lcm(*set(self._alive) - {0})

    def reached(self, hits: int) -> int:
        """How many of the states so many hits can reach."""
        return bisect_right(self._spent, hits)

    def timing(self, unit: int) -> Iterator[list[int]]:
        """After 0, 1, 2... hits, each state's timing times `scale` to that power.

        `unit` is 1, in the type of integer to work in.
        """
        before = self._neighbours(-1)
        shares = [alive and self.scale // alive for alive in self._alive]
        passed = [0] * (len(shares) + 1)
        layer = [unit]
        yield layer
        for hits in range(1, self.hits + 1):
            passed[: len(layer)] = [
                value * share for value, share in zip(layer, shares, strict=False)
            ]
            layer = [
                sum(earlier(passed), (hits - spent) * same)
                for same, spent, earlier in zip(
                    passed[: self.reached(hits)], self._spent, before, strict=False
                )
            ]
            yield layer

    def ways(self, unit: int) -> Iterator[list[int]]:
        """After 0, 1, 2... hits, each state's ways. The one list is updated in place."""
        after = self._neighbours(1)
        layer = [0] * (len(after) + 1)
        steps = list(zip(range(len(after)), self._spent, self._alive, after, strict=True))
        orders, old = unit, 0
        for hits in range(self.hits + 1):
            orders *= hits or 1
            reached = self.reached(hits)
            for place in range(old, reached):
                *_, top, bottom = self._found[place]
                layer[place] = orders * top // bottom
            for place, spent, alive, later in reversed(steps[:old]):
                layer[place] = (alive * hits * layer[place] - sum(later(layer))) // (hits - spent)
            old = reached
            yield layer

    def _neighbours(self, deaths: int) -> list[_Getter]:
        """For each state, what fetches the values of those with one death more, or fewer."""
        # A count that would leave its range gives a key that no state has.
        steps, places = [deaths * group.one for group in self._groups], self.places
        found: list[_Getter] = []
        for key in places:
            near = [places[key + step] for step in steps if key + step in places]
            # Below two items a getter returns no tuple, so it reads the zero at the list's end.
            found.append(itemgetter(*near) if len(near) > 1 else itemgetter(*near, -1, -1))
        return found


class Outcome(NamedTuple):
    """Weights out of `total`: of each dead set, and of each number of hits on the enemy hero.

    `by_hits` has the goal's weight, with a total of its own, after some smaller numbers of hits.
    """

    total: int
    dead: dict[int, int]
    hero_hits: dict[int, int]
    by_hits: dict[int, tuple[int, int]]


# From this many hits on, the integers are so long that FLINT's repay its import.
_LONG = 200
_FIRST_TRY = 16


class Layer(NamedTuple):
    """The recurrences after some hits. `ways` has a list for each set of heroes held alive."""

    hits: int
    total: int
    timing: list[int]
    ways: dict[int, list[int]]


class Volley:
    """A board and a goal, for any number of hits up to `hits`.

    A hero who is still hit once dead never leaves the pool, so its death moves no timing. Its
    ways to die are all its ways, less those that hold it alive.
    """

    def __init__(self, board: Board, met: bytes, hits: int, budget: Budget) -> None:
        self.board = board
        self.hits = hits
        self.budget = budget
        self._needs = board.needs(hits)
        self._groups = self._grouped()
        mortal = sum(1 << target for target in self._groups)
        self._lingering = board.lingering & mortal
        self._leaving = mortal & ~self._lingering
        self._pools = {held: self._pool(self._leaving | held) for held in _parts(self._lingering)}
        self._keys = self._dead_sets()
        self._alike = Counter(self._keys.values())
        self._goal_terms, self._by_failure = self._terms(met)
        self._unit = 1
        if hits >= _LONG:
            from flint import fmpz

            self._unit = cast(int, fmpz(1))

    @property
    def hopeless(self) -> bool:
        """Whether no set that these hits could kill meets the goal."""
        return not self._goal_terms and not self._by_failure

    def layers(self) -> Iterator[Layer]:
        pool = self._pools[0]
        ways = [states.ways(self._unit) for states in self._pools.values()]
        total = self._unit
        for hits, (timing, *each) in enumerate(zip(pool.timing(self._unit), *ways, strict=True)):
            total *= hits * pool.scale or 1
            yield Layer(hits, total, timing, dict(zip(self._pools, each, strict=True)))

    def goal(self, layer: Layer) -> tuple[int, int]:
        """The goal's weight, and the total that it is a part of."""
        timing, weight = layer.timing, 0
        for place, held, other, sets, alike in self._goal_terms:
            if place >= len(timing):
                break
            weight += timing[place] * (layer.ways[held][other] // alike * sets)
        return int(layer.total - weight if self._by_failure else weight), int(layer.total)

    def outcome(self, rows: Collection[int]) -> Outcome:
        """The work is paid for first, so that too much of it is refused at once, at no cost."""
        hero, last = self.board.hero, self.hits
        work = sum(self.work(hits, is_row=hits in rows) for hits in range(last + 1))
        work += len(self._keys) * len(self._pools) * (1 + self._product_work(last))
        if hero is not None:
            rest = self._pool(self._leaving & ~(1 << hero), without=1)
            work += sum(rest.reached(hits) * self._step_work(hits) for hits in range(last + 1))
            counted = range(max(0, last - self._needs[hero] + 1), last + 1)
            work += sum(map(rest.reached, counted)) * self._product_work(last)
        left = self.budget.left
        try:
            self.budget.spend(int(work))
        except OverBudget:
            self.budget.left = left
            raise
        by_hits = {}
        for layer in self.layers():
            if layer.hits in rows:
                by_hits[layer.hits] = self.goal(layer)
        hero_hits = {} if hero is None else self._hero_hits(layer, rest, self._needs[hero])
        return Outcome(int(layer.total), self._dead(layer), hero_hits, by_hits)

    def work(self, hits: int, *, is_row: bool) -> float:
        """What one layer takes from the budget."""
        pool = self._pools[0]
        cells = sum(states.reached(hits) for states in (pool, pool, *self._pools.values()))
        terms = min(len(self._goal_terms), pool.reached(hits) * len(self._pools)) if is_row else 0
        return cells * self._step_work(hits) + terms * self._product_work(hits)

    def _step_work(self, hits: int) -> float:
        return (4 + len(set(self._groups.values()))) * (1 + hits / 250) / 55

    def _product_work(self, hits: int) -> float:
        return 0.2 + hits * len(self.board.targets) / 800

    def _grouped(self) -> dict[int, Group]:
        """The group of each target that can die. A hero is always alone in its own."""
        alike = defaultdict(list)
        for number, target in enumerate(self.board.targets):
            need = self._needs[number]
            if need <= self.hits:
                alike[need, target.kind in HEROES and target.kind].append(number)
        return {
            number: Group(need, len(numbers), 1 << _FIELD * field)
            for field, ((need, _), numbers) in enumerate(alike.items())
            for number in numbers
        }

    def _pool(self, mortal: int, without: int = 0) -> States:
        groups = list(dict.fromkeys(self._groups[target] for target in members(mortal)))
        endless = len(self.board.targets) - without - mortal.bit_count()
        pool = States(groups, endless, self.hits)
        self.budget.spend(len(pool.places) * (2 + len(groups) // 4))
        return pool

    def _dead_sets(self) -> dict[int, int]:
        """Each set that can leave the pool, with its state."""
        keys, places = {0: 0}, self._pools[0].places
        for target in members(self._leaving):
            bit, one = 1 << target, self._groups[target].one
            keys |= {dead | bit: key + one for dead, key in keys.items() if key + one in places}
        self.budget.spend(len(keys) * len(self._pools) // 2)
        return keys

    def _signs(self) -> Iterator[tuple[int, int, int]]:
        """Lingering heroes that are dead, a set of them held alive, and that term's sign."""
        for fallen in self._pools:
            for also in _parts(fallen):
                yield fallen, self._lingering & ~fallen | also, (-1) ** also.bit_count()

    def _terms(self, met: bytes) -> tuple[list[tuple[int, int, int, int, int]], bool]:
        """The products that add up to the goal or, if that takes fewer, to its failure."""
        sides: tuple[Counter[tuple[int, int]], ...] = (Counter(), Counter())
        for fallen, held, sign in self._signs():
            found = Counter((key, met[dead | fallen]) for dead, key in self._keys.items())
            for (key, is_met), sets in found.items():
                sides[is_met][key, held] += sign * sets
        failure, success = (
            sorted(
                (
                    self._pools[0].places[key],
                    held,
                    self._pools[held].places[key],
                    n,
                    self._alike[key],
                )
                for (key, held), n in side.items()
                if n
            )
            for side in sides
        )
        return (failure, True) if len(failure) < len(success) else (success, False)

    def _dead(self, layer: Layer) -> dict[int, int]:
        weights: dict[int, int] = defaultdict(int)
        for fallen, held, sign in self._signs():
            ways, places = layer.ways[held], self._pools[held].places
            each = {
                key: int(layer.timing[place] * (ways[places[key]] // self._alike[key] * sign))
                for key, place in self._pools[0].places.items()
            }
            for dead, key in self._keys.items():
                if each[key]:
                    weights[dead | fallen] += each[key]
        return weights

    def _hero_hits(self, layer: Layer, rest: States, need: int) -> dict[int, int]:
        """A living hero took j of the spare hits if the `rest` of the board took all the others."""
        places = self._pools[0].places
        timing = [layer.timing[places[key]] for key in rest.places]
        weights = {}
        for others, ways in enumerate(rest.ways(self._unit)):
            taken = self.hits - others
            if taken < need:
                spread = sum(time * n for time, n in zip(timing, ways, strict=False) if n)
                weights[taken] = int(spread * comb(self.hits, taken))
        weights[need] = int(layer.total) - sum(weights.values())
        return weights


def _parts(targets: int) -> list[int]:
    """Every subset, the empty one first."""
    parts = [0]
    for target in members(targets):
        parts += [part | 1 << target for part in parts]
    return parts


def count(board: Board, met: bytes, hits: int, rows: Collection[int], budget: Budget) -> Outcome:
    """`hits` must all land. `rows` are the numbers of hits at which to check the goal."""
    return Volley(board, met, hits, budget).outcome(rows)


def wiped_out(board: Board, met: bytes, hits: int) -> Outcome | None:
    """The one outcome of a volley that is sure to kill everybody, which needs no counting."""
    needs, everybody = board.needs(hits), len(met) - 1
    if board.lingering or sum(needs) > hits:
        return None
    hero_hits = {} if board.hero is None else {needs[board.hero]: 1}
    return Outcome(1, {everybody: 1}, hero_hits, {hits: (met[everybody], 1)})


def count_until(
    board: Board, met: bytes, chance: Fraction, budget: Budget
) -> list[tuple[int, int]]:
    """The goal's weight and total after 0, 1, 2... hits, until it has this chance or they end."""
    found: list[tuple[int, int]] = []
    most, hits = board.landing(limits.HITS), _FIRST_TRY
    while len(found) <= most:
        # The states grow fast with the hits, so first try with few.
        volley = Volley(board, met, min(hits, most), budget)
        hits *= 2
        if volley.hopeless and chance:
            found = [(0, 1)] * (volley.hits + 1)
            continue
        for layer in volley.layers():
            fresh = layer.hits == len(found)
            budget.spend(1 + int(volley.work(layer.hits, is_row=fresh)))
            if fresh:
                found.append(volley.goal(layer))
                if found[-1][0] * chance.denominator >= found[-1][1] * chance.numerator:
                    return found
    return found
