"""Matches, Swiss rounds and lineups the slow way: every game, every table and every player."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, product

HALF = Fraction(1, 2)


def match(best_of, rate, starts, won=0, lost=0):
    """The chance of each final score. `rate(game, starts)` is mine, with games counted from 0."""
    if max(won, lost) > best_of // 2:
        return {(won, lost): Fraction(1)}
    scores = defaultdict(Fraction)
    chance = rate(won + lost, starts)
    for score, after in match(best_of, rate, False, won + 1, lost).items():
        scores[score] += chance * after
    for score, after in match(best_of, rate, True, won, lost + 1).items():
        scores[score] += (1 - chance) * after
    return scores


def cut_chance(mine, others, top):
    """Each place that I can take among my equals is as likely as the next."""
    first = sum(points > mine for points in others)
    places = range(first, first + others.count(mine) + 1)
    return Fraction(sum(place < top for place in places), len(places))


def seatings(mine, others):
    """For each of my places in the list: its chance, my opponent or None, and everybody else."""
    others = sorted(others, reverse=True)
    first, equals = sum(points > mine for points in others), others.count(mine)
    for place in range(first, first + equals + 1):
        listed = [*others[:place], "me", *others[place:]]
        tables = [listed[at : at + 2] for at in range(0, len(listed), 2)]
        [my_table] = [table for table in tables if "me" in table]
        tables.remove(my_table)
        my_table.remove("me")
        yield Fraction(1, equals + 1), my_table[0] if my_table else None, tables


def swiss(players, rounds, win_rate, draw_rate=0, record=(0, 0, 0)):
    """The chance of each (my points, the others' points), given my record so far.

    With no draws in the model, those in my record are given some chance, and nobody else any.
    """
    states = {((0, 0, 0), (0,) * (players - 1)): Fraction(1)}
    for played in range(1, rounds + 1):
        my_draws = draw_rate or (Fraction(1, 7) if played <= sum(record) else 0)
        # Such a chance must not make a bye likelier than a win.
        decided = 1 - draw_rate
        following = defaultdict(Fraction)
        for ((wins, losses, draws), others), chance in states.items():
            for seat, opponent, tables in seatings(3 * wins + draws, others):
                mine = [((wins + 1, losses, draws), (), 1)]
                if opponent is not None:
                    mine = [
                        ((wins + 1, losses, draws), (opponent,), decided * win_rate),
                        ((wins, losses + 1, draws), (opponent + 3,), decided * (1 - win_rate)),
                        ((wins, losses, draws + 1), (opponent + 1,), my_draws),
                    ]
                for rest, luck in _played(tuple(map(tuple, tables)), 3, draw_rate).items():
                    for after, theirs, rate in mine:
                        following[after, tuple(sorted(rest + theirs))] += (
                            chance * seat * luck * rate
                        )
        states = {state: chance for state, chance in following.items() if chance}
        if played == sum(record):
            states = {state: chance for state, chance in states.items() if state[0] == record}
    total, ends = sum(states.values()), defaultdict(Fraction)
    for ((wins, _, draws), others), chance in states.items():
        ends[3 * wins + draws, others] += chance / total
    return ends


@cache
def _played(tables, win, draw_rate=0):
    """The chance of each list of points after these tables. A table of one has the bye."""
    each = []
    for table in tables:
        if len(table) == 1:
            each.append([((table[0] + win,), 1)])
            continue
        one, other = table
        even = (1 - draw_rate) * HALF
        each.append([((one + win, other), even), ((one, other + win), even)])
        if draw_rate:
            each[-1].append(((one + 1, other + 1), draw_rate))
    ends = defaultdict(Fraction)
    for results in product(*each):
        points, chance = (), Fraction(1)
        for after, luck in results:
            points, chance = points + after, chance * luck
        ends[tuple(sorted(points))] += chance
    return ends


class DrawIn:
    """The last rounds with agreed draws. Every result at every table is tried."""

    def __init__(self, top, win, draw, win_rate):
        self.top, self.win, self.draw, self.win_rate = top, win, draw, win_rate
        self.last_round = cache(self.last_round)

    def ends(self, mine, others, rounds, action, opponent=None, again=False):
        """The chance of each (my points, the others' points) at the end."""
        seats = seatings(mine, others)
        if opponent is not None:
            rest = sorted(others, reverse=True)
            rest.remove(opponent)
            seats = [(1, opponent, [rest[at : at + 2] for at in range(0, len(rest), 2)])]
        ends = defaultdict(Fraction)
        for seat, opponent, tables in seats:
            for (points, rest), luck in self.round(mine, opponent, tables, rounds, action).items():
                last = {(points, rest): 1}
                if rounds == 2 and again:
                    last = self.ends(points, rest, 1, "draw")
                elif rounds == 2:
                    last = self.last_round(points, rest, self.win_rate)
                for end, chance in last.items():
                    ends[end] += seat * luck * chance
        return ends

    def round(self, mine, opponent, tables, rounds, action):
        tables = [tuple(table) for table in tables]
        if opponent is None:
            results = [(mine + self.win, (), 1)]
            drawing = self.drawing(tables, (), [(mine,)], rounds)
        else:
            results = self.results(mine, opponent, action != "play", self.win_rate)
            if action == "draw":
                drawing = self.drawing(tables, (mine + self.draw, opponent + self.draw), [], rounds)
            else:
                drawing = self.drawing(tables, (), [(mine, opponent)], rounds)
        return self.after(results, tables[:drawing], tables[drawing:])

    def last_round(self, mine, others, win_rate):
        """I am one of the list, and draw if my table is among those that do."""
        listed = sorted([mine, *others], reverse=True)
        tables = [tuple(listed[at : at + 2]) for at in range(0, len(listed), 2)]
        drawing = self.drawing(tables, (), [], 1)
        places = [place for place, points in enumerate(listed) if points == mine]
        ends = defaultdict(Fraction)
        for place in places:
            table = place // 2
            results = [(mine + self.win, (), 1)]
            if len(tables[table]) == 2:
                results = self.results(mine, listed[place ^ 1], table < drawing, win_rate)
            drawn = [each for at, each in enumerate(tables) if at < drawing and at != table]
            played = [each for at, each in enumerate(tables) if at >= drawing and at != table]
            for end, chance in self.after(results, drawn, played).items():
                ends[end] += chance / len(places)
        return ends

    def results(self, mine, opponent, drawn, win_rate):
        if drawn:
            return [(mine + self.draw, (opponent + self.draw,), 1)]
        return [
            (mine + self.win, (opponent,), win_rate),
            (mine, (opponent + self.win,), 1 - win_rate),
        ]

    def after(self, results, drawn, played):
        settled = tuple(points + self.draw for table in drawn for points in table)
        ends = defaultdict(Fraction)
        for rest, luck in _played(tuple(played), self.win).items():
            for mine, theirs, rate in results:
                ends[mine, tuple(sorted(settled + rest + theirs))] += luck * rate
        return ends

    def drawing(self, tables, settled, playing, rounds):
        """The most tables from the top that can draw with all their players sure of the cut."""
        for count in range(sum(len(table) == 2 for table in tables), 0, -1):
            drawn = tuple(points + self.draw for table in tables[:count] for points in table)
            if all(
                self.sure(points, drawn[:at] + drawn[at + 1 :] + settled + rest, rounds - 1)
                for rest in _played((*tables[count:], *playing), self.win)
                for at, points in enumerate(drawn)
            ):
                return count
        return 0

    def sure(self, mine, others, rounds):
        ends = self.last_round(mine, tuple(sorted(others)), HALF) if rounds else [(mine, others)]
        return all(cut_chance(points, rest, self.top) == 1 for points, rest in ends)


def game_value(cells):
    """Some square part of the table has a mix that makes all its columns equal and is best."""
    rows, columns, best = range(len(cells)), range(len(cells[0])), Fraction(0)
    for size in range(1, min(len(rows), len(columns)) + 1):
        for mine, theirs in product(combinations(rows, size), combinations(columns, size)):
            equal = [[cells[r][c] - cells[r][theirs[0]] for r in mine] + [0] for c in theirs[1:]]
            mix = _solved([*equal, [1] * (size + 1)])
            if mix and min(mix) >= 0:
                shares = list(zip(mix, mine, strict=True))
                best = max(best, min(sum(x * cells[r][c] for x, r in shares) for c in columns))
    return best


def _solved(equations):
    rows = [list(map(Fraction, row)) for row in equations]
    for at in range(len(rows)):
        rows[at:] = sorted(rows[at:], key=lambda row, at=at: row[at] == 0)
        if rows[at][at] == 0:
            return None
        lead = [cell / rows[at][at] for cell in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, lead, strict=True)] for row in rows]
        rows[at] = lead
    return [row[-1] for row in rows]


class Lineup:
    """Decks are frozensets of the table's row and column numbers."""

    def __init__(self, rates, format):
        self.rates, self.format = rates, format
        self.picks = cache(self.picks)

    def picks(self, mine, theirs):
        return [[self.game(mine, theirs, a, b) for b in sorted(theirs)] for a in sorted(mine)]

    def value(self, mine, theirs):
        return game_value(self.picks(mine, theirs))

    def game(self, mine, theirs, a, b):
        if self.format == "conquest":
            won = self.value(mine - {a}, theirs) if len(mine) > 1 else 1
            lost = self.value(mine, theirs - {b}) if len(theirs) > 1 else 0
        else:
            won = min([1] + [self.game(mine, theirs - {b}, a, c) for c in theirs - {b}])
            lost = max([0] + [self.game(mine - {a}, theirs, c, b) for c in mine - {a}])
        return self.rates[a][b] * won + (1 - self.rates[a][b]) * lost

    def first_choice(self, bans):
        """My chance for each choice of mine, a row, and each of theirs: bans, or else picks."""
        mine, theirs = frozenset(range(len(self.rates))), frozenset(range(len(self.rates[0])))
        if not bans:
            return self.picks(mine, theirs)
        return [
            [self.value(mine - set(b), theirs - set(a)) for b in combinations(sorted(mine), bans)]
            for a in combinations(sorted(theirs), bans)
        ]
