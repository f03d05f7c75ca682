"""What a race is, and its two usual peers: icepool on the same question, or on combos-40."""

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


def beside_combos_40(ours):
    """For questions that icepool cannot be asked. Its time here scales with the machine."""
    return Race(ours, icepool_on("combos-40"), "icepool on combos-40", False)
