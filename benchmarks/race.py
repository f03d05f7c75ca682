"""What a race is, and its two usual peers: icepool on the same question, and the yardstick."""

from collections.abc import Callable
from typing import NamedTuple

import deckodds
from peers import WORKLOADS, combos, need


class Race(NamedTuple):
    ours: Callable
    peer: Callable
    peer_name: str
    same_answer: bool


def asking(call, **question):
    """Our side of a race. Another question goes first, to load what it needs."""

    def prepare():
        function = getattr(deckodds, call)
        deckodds.odds("3 warm, 2 up", "warm by turn 1 and 2 up", game="yugioh", turn=2)

        def ask():
            answer = function(**question).answer
            return answer.value if answer.exact is None else answer.exact

        return ask

    return prepare


def icepool_on(name):
    """The peer's side. It too gets another question first."""

    def prepare():
        combos([3, 2], 12, [need(0, 1)], [4])[1]()
        return WORKLOADS[name][1]

    return prepare


def against_icepool(name):
    return Race(asking(**WORKLOADS[name][0]), icepool_on(name), "icepool", True)


def in_yardsticks(ours):
    """A yardstick is icepool's time on combos-40, which scales with the machine."""
    return Race(ours, icepool_on("combos-40"), "one yardstick", False)
