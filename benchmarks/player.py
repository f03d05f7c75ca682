"""How much the simulated player loses, and how long it takes: `python benchmarks/player.py`.

Give `loss` or `speed` for one table. A game's loss is the sum, over its decisions, of the exact
chance after the best choice less that after the choice made. Its mean over games is the gap
to best play, and has far less noise than the share of games won.
"""

import resource
import sys
import time
from operator import truediv
from statistics import fmean, stdev

import deckodds
from deckodds.commands.command import Context
from deckodds.commands.odds.request import OddsRequest
from deckodds.commands.shared.deck import read_setting, tagged_index
from deckodds.commands.shared.question import DrawQuestion
from deckodds.core.budget import Budget
from deckodds.draws.best_play.search import Search
from deckodds.draws.simulate.games import Games
from deckodds.draws.simulate.judging import Judging
from deckodds.draws.simulate.planner import as_known
from deckodds.draws.simulate.player import Chooser
from deckodds.game.goal import Zone
from player_questions import LARGE, SMALL
from race import icepool_on

GAMES = 3_000


class BestPlay(Chooser):
    def __init__(self, rules, shuffler):
        super().__init__(rules, shuffler)
        self.search = Search(rules, truediv)

    def value(self, state, hidden):
        return self.search.value(state._replace(library=as_known(state.library, hidden)))

    def dealt_again(self, state):
        return self.value(state, 0)


class CheapestFirst:
    """It casts the goal's spell if it can, plays a land, and then all that it can pay for.

    In its favour, its mulligans and the cards that it picks are the best ones.
    """

    def __init__(self, best):
        self._best = best
        self.choose = best.choose

    def plays(self, state, hidden):
        rules = self._best.rules
        wanted = rules.cards.goal_reads[Zone.CAST]

        def order(move):
            is_land = move.way and move.way.uses_drop
            return not move.card & wanted, not is_land, move.ability.price.size

        for move in sorted(rules.moves.legal(state), key=order):
            after = rules.moves.played(state, move)
            if self._best.value(after, hidden) is not None:
                return after
        return state.todo.step.ended(state)


class Marked:
    """A player whose every decision is set against the best one."""

    def __init__(self, player, best):
        self._player, self._best = player, best
        self.lost = 0

    def choose(self, outcome, state, hidden):
        choices = (each.choose(outcome, state, hidden) for each in (self._player, self._best))
        return self._marked(*choices, hidden)

    def plays(self, state, hidden):
        choices = (each.plays(state, hidden) for each in (self._player, self._best))
        return self._marked(*choices, hidden)

    def _marked(self, chosen, best, hidden):
        if chosen != best:
            self.lost += self._best.value(best, hidden) - (self._best.value(chosen, hidden) or 0)
        return chosen


def simulation_of(flags):
    """The player that `--simulate` uses for this question."""
    request, context = OddsRequest(**flags, simulate=100, seed=0), Context()
    setting = read_setting(request, context)
    question = DrawQuestion(request, tagged_index(setting.deck, request), setting.game, {})
    question.chances(evaluator := question.evaluator(request.effort(context)))
    return evaluator.simulation


def loss(simulation, player, best):
    """In points, with half its 95% interval."""
    marked, lost = Marked(player, best), []
    # A game that is watched is played in full, and not from memory.
    games = Games(best.rules, marked, simulation.shuffler, simulation.plan, lambda state: None)
    for seed in range(GAMES):
        marked.lost = 0
        games.play(seed)
        lost.append(100 * marked.lost)
    return fmean(lost), 1.96 * stdev(lost) / GAMES**0.5


def losses():
    print("| Question | Best play | Simulated player | For large decks | Cheapest card first |")
    print("|---|--:|--:|--:|--:|")
    rows = []
    for name, flags in SMALL.items():
        exact = deckodds.odds(**flags, exact=True, budget=20).answer
        simulation = simulation_of(flags)
        rules, shuffler = simulation.rules, simulation.shuffler
        rules.formulas.budget.left = Budget(1000).left
        best, judging = BestPlay(rules, shuffler), Judging(rules, shuffler)
        judging.learn_mulligans()
        players = simulation.player, judging, CheapestFirst(best)
        rows.append([loss(simulation, player, best) for player in players])
        cells = " | ".join(f"{mean:.2f} ± {half:.2f}" for mean, half in rows[-1])
        print(f"| {name} | {exact} | {cells} |", flush=True)
    for heading, summary in (("Mean", fmean), ("Worst", max)):
        cells = (summary(mean for mean, _ in column) for column in zip(*rows, strict=True))
        print(f"| {heading} of {len(rows)} | | {' | '.join(f'{cell:.2f}' for cell in cells)} |")


def seconds(call):
    """By the clock, since other processes may share the work."""
    start = time.perf_counter()
    return call(), time.perf_counter() - start


def speeds():
    icepool = icepool_on("combos-40")()
    print("| Question | Chance | ± points | Games | Time / icepool's |")
    print("|---|--:|--:|--:|--:|")
    for name, flags in LARGE.items():
        unit = min(seconds(icepool)[1] for _ in range(3))
        result, took = seconds(lambda flags=flags: deckodds.odds(**flags))
        answer = result.answer
        half = 50 * (answer.high - answer.low)
        print(f"| {name} | {answer} | {half:.2f} | {answer.trials:,} | {took / unit:.0f} |")
    peaks = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    megabytes = max(peak.ru_maxrss for peak in peaks) / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    print(f"\nThe largest process took {megabytes:.0f} MB, and icepool {unit:.2f} s.")


if __name__ == "__main__":
    tables = {"loss": losses, "speed": speeds}
    for table in sys.argv[1:] or tables:
        tables[table]()
