"""Plays a story through, weighing each piece of evidence by Bayes' rule as it comes."""

from dataclasses import replace

from deckodds.core.budget import Budget
from deckodds.core.digits import counted
from deckodds.core.errors import InputError
from deckodds.draws.mulligan.dealing import Holding
from deckodds.draws.opponent.belief import Belief, Branches, Places
from deckodds.draws.opponent.digs import Digs
from deckodds.draws.opponent.layout import Layout
from deckodds.draws.opponent.openings import opened
from deckodds.draws.opponent.story import Event, Leave, Pass, Story
from deckodds.game import counts
from deckodds.game.formulas import TRUE, Formulas
from deckodds.game.steps.top import Exile


class Replay:
    """The belief after any number of a story's events. `possible` is about its opening."""

    def __init__(self, story: Story, budget: Budget) -> None:
        self.story = story
        belief = opened(story, Layout(story), budget)
        self._digs = Digs(belief, story.goal)
        self.possible = bool(belief.states)
        # Which cards lie face down matters only to one who looks into the deck.
        if story.steps or (story.round and story.round.scry):
            belief = self._digs.dug(belief, [Exile(story.set_aside)])
        else:
            belief = replace(belief, face_down=story.set_aside)
        # After each number of events, the beliefs found so far by cards seen.
        self._beliefs = [{story.dealt: belief}]

    def at(self, seen: int, events: int | None = None) -> Belief:
        """Once so many cards are seen, after the first `events` (all of them, if None)."""
        events = len(self.story.events) if events is None else events
        while len(self._beliefs) <= events:
            event = self.story.events[len(self._beliefs) - 1]
            before = self.at(event.when.seen, len(self._beliefs) - 1)
            self._beliefs.append({event.when.seen: self._after(before, event)})
        found = self._beliefs[events]
        if seen not in found:
            start = max(earlier for earlier in found if earlier < seen)
            found[seen] = found[start].draw(seen - start)
        return found[seen]

    def _after(self, before: Belief, event: Event) -> Belief:
        belief = _passed(before, event) if isinstance(event, Pass) else self._left(before, event)
        if not belief.states:
            raise InputError(f"this cannot happen: {event.label}", _why(before, event), event.place)
        return belief

    def _left(self, belief: Belief, event: Leave) -> Belief:
        among = self.story.sampled_from(event)
        if not event.steps:
            return belief.leave(event.which, event.copies, among)
        for _ in range(event.copies):
            belief = self._digs.dug(belief.leave(event.which, 1, among), event.steps)
        return belief


def _passed(belief: Belief, event: Pass) -> Belief:
    formulas = Formulas(belief.layout.groups, belief.budget)
    holding, settle = Holding(formulas, formulas.of(event.condition)), formulas.settle(None)
    quiet, total = (1 - event.rate).as_integer_ratio()

    def step(places: Places) -> Branches[Places]:
        yield places, quiet if settle[holding[places.hand]] == TRUE else total, total

    return belief.then(step)


def _why(before: Belief, event: Event) -> str:
    if isinstance(event, Pass):
        return "they were sure to hold that then: give a chance below 100%"
    most = max(counts.size(places.hand) for places in before.states)
    if most < event.copies and not event.steps:
        return (
            f"their hand then has only {counted(most, 'card')}: give a later turn, leave out cards "
            "that did not come from the deck, or add an --effect for a card that drew more"
        )
    return "the evidence before it rules that out: check the turns, and any rate of 0% or 100%"
