"""An outcome's weights as figures, tables and charts, exact or simulated alike."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from math import sqrt

from deckodds.core.chart import Chart
from deckodds.core.number import Number, exactly
from deckodds.core.result import Cell, Column, Table
from deckodds.core.sampled import estimate, sampled
from deckodds.damage.board import Board
from deckodds.damage.exact import Outcome


def share(weight: int, total: int, seed: int | None) -> Number:
    """A chance: simulated if it has a seed, and then the total is the number of trials."""
    if seed is None:
        return exactly(Fraction(weight, total))
    return sampled(weight, total, seed)


class Summary:
    def __init__(self, board: Board, hits: int, outcome: Outcome, seed: int | None) -> None:
        self.board = board
        self._hits = hits
        self._total = outcome.total
        self._seed = seed
        # No figure reads both sides of the board, and one side has few dead sets.
        enemies = board.of_kind("minion", "hero")
        self._sides: tuple[dict[int, int], ...] = (defaultdict(int), defaultdict(int))
        for dead, weight in outcome.dead.items():
            self._sides[0][dead & enemies] += weight
            self._sides[1][dead & ~enemies] += weight
        self._enemies = enemies
        self._damage: dict[int, int] = defaultdict(int)
        if board.hero is not None:
            for taken, weight in outcome.hero_hits.items():
                if weight:
                    self._damage[board.targets[board.hero].damage(taken, board.each)] += weight

    def figures(self) -> dict[str, Number]:
        minions, hero = self.board.of_kind("minion"), self.board.of_kind("hero")
        found = {}
        if minions:
            found["clear"] = replace(self._all_die(minions), label="Full clear")
        if hero:
            found["lethal"] = replace(self._all_die(hero), label="Lethal")
        if minions:
            found["mean_kills"] = self._mean(
                self._deaths(minions), minions.bit_count(), "Mean enemy minions killed"
            )
        if hero:
            most = self._hits * self.board.each
            found["mean_hero_damage"] = self._mean(
                self._damage, most, "Mean damage to the enemy hero"
            )
        return found

    def tables(self) -> dict[str, Table]:
        board, found = self.board, {"targets": self._targets()}
        for key, title, targets in (
            ("kills", "Enemy minions killed", board.of_kind("minion")),
            ("losses", "Friendly minions lost", board.of_kind("friendly")),
        ):
            if targets:
                found[key] = self._spread(title, Column(key, key.title()), self._deaths(targets))
        if self._damage:
            damage = Column("damage", "Damage")
            found["hero_damage"] = self._spread("Damage to the enemy hero", damage, self._damage)
        return found

    def charts(self) -> list[Chart]:
        found = [Chart("Each target's chance to die", "bar", "targets", "target", ("dies",))]
        if self.board.of_kind("minion"):
            found.append(Chart("Enemy minions killed", "bar", "kills", "kills", ("chance",)))
        if self._damage:
            title = "Damage to the enemy hero"
            found.append(Chart(title, "bar", "hero_damage", "damage", ("chance",)))
        return found

    def _targets(self) -> Table:
        columns = (
            Column("target", "Target"),
            Column("health", "Health"),
            Column("protection", "Protection"),
            Column("hits_to_kill", "Hits to kill"),
            Column("dies", "Dies", detail=True),
        )
        rows: list[tuple[Cell, ...]] = []
        for number, target in enumerate(self.board.targets):
            has = {
                f"{target.armor} armor": target.armor,
                "Divine Shield": target.shield,
                "immune": target.immune,
            }
            marks = [mark for mark in has if has[mark]]
            need, dies = target.hits_to_kill(self.board.each), self._all_die(1 << number)
            rows.append((target.name, target.health, ", ".join(marks) or None, need, dies))
        return Table.of("Each target", columns, rows)

    def _side(self, targets: int) -> dict[int, int]:
        return self._sides[not targets & self._enemies]

    def _all_die(self, targets: int) -> Number:
        needs = self.board.needs(self._hits)
        if sum(need for n, need in enumerate(needs) if targets >> n & 1) > self._hits:
            return exactly(0)
        weight = sum(w for dead, w in self._side(targets).items() if dead & targets == targets)
        return share(weight, self._total, self._seed)

    def _deaths(self, targets: int) -> dict[int, int]:
        weights: dict[int, int] = defaultdict(int)
        for dead, weight in self._side(targets).items():
            if weight:
                weights[(dead & targets).bit_count()] += weight
        return weights

    def _spread(self, title: str, column: Column, weights: Mapping[int, int]) -> Table:
        """A row for each amount that can happen."""
        amounts = sorted(weights, reverse=True)
        tails = accumulate(weights[amount] for amount in amounts)
        rows: list[tuple[Cell, ...]] = [
            (amount, *(share(part, self._total, self._seed) for part in (weights[amount], tail)))
            for amount, tail in zip(amounts, tails, strict=True)
        ]
        columns = (column, Column("chance", "Chance"), Column("at_least", "At least"))
        return Table.of(title, columns, reversed(rows))

    def _mean(self, weights: Mapping[int, int], most: int, label: str) -> Number:
        mean = Fraction(sum(amount * weight for amount, weight in weights.items()), self._total)
        if self._seed is None:
            return exactly(mean, "mean", label=label)
        spread = sum((amount - mean) ** 2 * weight for amount, weight in weights.items())
        found = estimate(
            float(mean), sqrt(spread / self._total), self._total, self._seed, None, most
        )
        return replace(found, label=label)
