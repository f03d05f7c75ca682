"""`damage` against a walk over health vectors, on generated boards with every option."""

import random
from fractions import Fraction
from itertools import islice

import pytest

import deckodds
from deckodds.damage import exact
from twins.missiles import Character, dead, spread, volleys


def some_board(rng):
    """Characters, and the flags that describe them."""

    def character(name, most):
        return Character(name, rng.randint(1, most), 0, rng.random() < 0.2, rng.random() < 0.1)

    def written(c):
        return f"{c.health}{'s' * c.shield}{'i' * c.immune}"

    minions = [character(f"m{n + 1}", 4) for n in range(rng.randint(0, 3))]
    friendly = [character(f"f{n + 1}", 3) for n in range(rng.choice([0, 0, 1, 2]))]
    flags = {"minions": list(map(written, minions)), "friendly": ",".join(map(written, friendly))}
    board = minions + friendly
    if not minions or rng.random() < 0.7:
        board.append(character("hero", 5)._replace(armor=rng.choice([0, 0, 1, 3])))
        flags |= {"hero": written(board[-1]), "armor": board[-1].armor}
    if rng.random() < 0.4:
        board.append(character("me", 3))
        flags["me"] = written(board[-1])
    return board, flags


def some_goal(rng, names, depth=2):
    """A goal's text, and a test of the dead that means the same."""
    if depth and rng.random() < 0.6:
        (a, first), (b, second) = (some_goal(rng, names, depth - 1) for _ in range(2))
        return rng.choice(
            [
                (f"({a}) and ({b})", lambda d: first(d) and second(d)),
                (f"({a}) or ({b})", lambda d: first(d) or second(d)),
                (f"not ({a})", lambda d: not first(d)),
            ]
        )
    sets = {name: {name} for name in names}
    for tag, letter in (("minion", "m"), ("friendly", "f")):
        if tagged := {name for name in names if name[0] == letter and name[1].isdigit()}:
            sets[tag] = tagged
    a, b, n = rng.choice(list(sets)), rng.choice(list(sets)), rng.randint(1, 2)
    either = sets[a] | sets[b]
    forms = [
        (a, lambda d: bool(d & sets[a])),
        (f"no {a}", lambda d: not d & sets[a]),
        (f"{n} ({a} + {b})", lambda d: len(d & either) >= n),
        (f"{n} different ({a} + {b})", lambda d: len(d & either) >= n),
        (f"exactly {n} ({a} + {b})", lambda d: len(d & either) == n),
        (f"separate({a}, {b})", lambda d: any(x != y for x in d & sets[a] for y in d & sets[b])),
    ]
    if "minion" in sets:
        forms += [("clear", sets["minion"].issubset), ("no clear", lambda d: sets["minion"] - d)]
    return rng.choice(forms)


def chance(boards, test):
    return sum((p for board, p in boards.items() if test(dead(board))), Fraction(0))


def column(table, key, value="chance"):
    return {row[key]: row[value].exact for row in table}


@pytest.mark.parametrize("seed", range(200))
def test_every_figure_matches_the_walk(seed, monkeypatch):
    if seed % 5 == 0:
        monkeypatch.setattr(exact, "_LONG", 0)
    rng = random.Random(seed)
    board, flags = some_board(rng)
    names = [character.name for character in board]
    goal, test = some_goal(rng, names)
    hits, each, bonus = rng.randint(0, 10), rng.choice([1, 1, 2, 3]), rng.choice([0, 0, 1, 2])
    lingers = rng.random() < 0.5
    result = deckodds.damage(
        hits, want=goal, each=each, spell_damage=bonus, hit_dead_hero=lingers, **flags
    )

    hits, each = (hits + bonus, 1) if each == 1 else (hits, each + bonus)
    steps = list(islice(volleys(board, each, lingers), hits + 1))
    end, tables, figures = steps[-1], result.tables, result.figures
    assert result.answer.exact == chance(end, test)
    assert tables["by_hits"][-1]["hits"] == hits
    for row in tables["by_hits"]:
        assert row["chance"].exact == chance(steps[row["hits"]], test)
    assert column(tables["targets"], "target", "dies") == {
        name: chance(end, {name}.issubset) for name in names
    }
    for key, letter in (("kills", "m"), ("losses", "f")):
        if side := {name for name in names if name[0] == letter and name != "me"}:
            deaths = spread(end, lambda after, side=side: len(dead(after) & side))
            assert column(tables[key], key) == deaths
            assert column(tables[key], key, "at_least") == {
                n: sum(p for more, p in deaths.items() if more >= n) for n in deaths
            }
            if key == "kills":
                assert figures["clear"].exact == deaths.get(len(side), 0)
                assert figures["mean_kills"].exact == sum(n * p for n, p in deaths.items())
    if "hero" in names:
        n = names.index("hero")
        whole = board[n].health + board[n].armor
        damage = spread(end, lambda after: whole - after[n].health - after[n].armor)
        assert column(tables["hero_damage"], "damage") == damage
        assert figures["lethal"].exact == damage.get(whole, 0)
        assert figures["mean_hero_damage"].exact == sum(n * p for n, p in damage.items())


@pytest.mark.parametrize("seed", range(40))
def test_the_fewest_hits_match_the_walk(seed, monkeypatch):
    monkeypatch.setattr(exact, "_FIRST_TRY", 2)
    rng = random.Random(1000 + seed)
    board, flags = some_board(rng)
    goal, test = some_goal(rng, [character.name for character in board])
    lingers = rng.random() < 0.5
    chances = [chance(boards, test) for boards in islice(volleys(board, 1, lingers), 9)]
    # A chance that some row has exactly, so that "reaches" is tested at its edge.
    wanted = rng.choice(chances)
    result = deckodds.damage(want=goal, chance=wanted, hit_dead_hero=lingers, **flags)
    fewest = next(hits for hits, found in enumerate(chances) if found >= wanted)
    assert result.answer.exact == fewest
    assert result.figures["chance"].exact == chances[fewest]


@pytest.mark.parametrize("lingers", [False, True])
def test_simulation_agrees_with_the_walk(lingers):
    board = [Character("m1", 2, shield=True), Character("m2", 1, immune=True)]
    board += [Character("f1", 1), Character("hero", 2, armor=1), Character("me", 1)]
    flags = {"minions": "2s,1i", "friendly": 1, "hero": 2, "armor": 1, "me": 1}
    result = deckodds.damage(7, want="m1 or no me", hit_dead_hero=lingers, budget=1e-6, **flags)
    steps = list(islice(volleys(board, 1, lingers), 8))
    damage = spread(steps[-1], lambda after: 3 - after[3].health - after[3].armor)
    pairs = [(row["chance"], damage[row["damage"]]) for row in result.tables["hero_damage"]]
    pairs += [(result.figures["mean_hero_damage"], sum(n * p for n, p in damage.items()))]
    for row in result.tables["by_hits"]:
        truth = chance(steps[row["hits"]], lambda d: "m1" in d or "me" not in d)
        pairs.append((row["chance"], truth))
    for row in result.tables["targets"]:
        if row["target"] != "m2":
            pairs.append((row["dies"], chance(steps[-1], {row["target"]}.issubset)))
    assert len(pairs) == 16
    for number, truth in pairs:
        assert (number.method, number.exact) == ("simulated", None)
        # Twice the 95% interval: four standard errors.
        assert abs(number.value - truth) < number.high - number.low < 0.005
