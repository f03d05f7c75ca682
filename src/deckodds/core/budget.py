"""A cap on exact work, counted in states so that every machine draws the same line."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError

# A state stands for about two microseconds and 200 bytes: 10 s and 1 GB in all.
STATES = 5_000_000


class OverBudget(LimitError):
    """The exact answer needs more work than the budget allows."""


class Budget:
    """Counts the work of one question, and stops it at `scale` times the usual allowance."""

    def __init__(self, scale: float = 1) -> None:
        if not 0 < scale <= 1_000_000:
            raise InputError(
                f"--budget must be above 0 and at most 1000000, not {scale}",
                "--budget 10 allows ten times the usual work",
            )
        self.scale = scale
        self.left = int(STATES * scale)

    def spend(self, states: int) -> None:
        self.left -= states
        if self.left < 0:
            raise OverBudget(
                "the exact answer needs more work than the budget allows",
                f"allow ten times as much with --budget {self.scale * 10:g}, or ask for less",
            )

    @contextmanager
    def share(self, part: float) -> Iterator[None]:
        """Let a block use only this part of what is left, so that a failed try leaves the rest."""
        reserve = self.left - int(self.left * part)
        self.left -= reserve
        try:
            yield
        finally:
            self.left = max(self.left, 0) + reserve


class Effort:
    def __init__(
        self,
        budget: float = 1,
        *,
        exact: bool = False,
        simulate: int | None = None,
        seed: int | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        if simulate is not None and exact:
            raise InputError("--simulate and --exact exclude each other", "choose one")
        if simulate is not None and simulate < 1:
            raise InputError(f"--simulate takes 1 trial or more, not {simulate}")
        if simulate is not None and simulate > limits.TRIALS:
            raise LimitError(f"--simulate runs at most {limits.TRIALS:,} trials")
        if seed is not None and seed < 0:
            raise InputError(f"--seed takes a whole number from 0 up, not {seed}")
        self.budget = Budget(budget)
        self.exact = exact
        self.simulate = simulate
        # A question that falls back on trials must still answer alike each time.
        self.seed = seed if seed is not None else int.from_bytes(os.urandom(4)) if simulate else 0
        self.progress = progress
        self.warnings: list[str] = []
        self.runs = 0
        self.stopped = False

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)
