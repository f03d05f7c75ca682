"""Every kind of mulligan against a twin that plays it with physical cards."""

import random
import re
from fractions import Fraction
from functools import cache

import pytest

import deckodds
from twins.dealing import TinyGame
from twins.goals import random_deck, random_goal
from twins.mulligans import SETTINGS, Table, keep_cards, keep_if, without

SIZE = 7


class Case:
    """A random small question under one kind of mulligan, whose games may reach the bottom."""

    def __init__(self, kind, seed, folder):
        self.rng = rng = random.Random(f"{kind} {seed}")
        self.deck = random_deck(rng, SIZE, kinds=3)
        prizes = rng.choice([0, 0, 0, 1])
        self.game = TinyGame(3, rng.randint(0, 1), rng.randint(1, 2), prizes, 0, SETTINGS[kind])
        turns = self.game.turns(SIZE)
        self.turn = rng.choice(turns)
        zones = ["deck", "prizes"][: 1 + prizes] * (seed % 2)
        self.options = {
            "game": self.game.save(folder, SIZE),
            "turn": self.turn,
            **self.deck.options,
        }
        self.down_to = rng.choice([0, 1, 1, 2])
        if kind.split()[0] in ("london", "vancouver", "paris"):
            self.options["down_to"] = self.down_to
        # Most random goals are sure or hopeless, which would test nothing.
        for _ in range(50):
            self.goal = random_goal(rng, self.deck, turns=turns, zones=zones, rising=seed % 3 == 0)
            self.table = self.table_for(kind, self.goal.met)
            if 0 < self.table.chance(lambda hand, taken: [""]) < 1:
                break

    def table_for(self, kind, met):
        judge = cache(lambda hand, deck: met(self.game.view(hand, deck), self.turn))
        return Table(kind, self.deck.cards, 3, judge, self.down_to)

    def ask(self, command=deckodds.odds, **more):
        return command(self.deck.text, self.goal.text, **self.options, **more)


every_kind = pytest.mark.parametrize("kind", SETTINGS)


@every_kind
@pytest.mark.parametrize("seed", range(6))
def test_best_and_fixed_policies(kind, seed, tmp_path):
    case = Case(kind, seed, tmp_path)
    table, rng = case.table, case.rng
    best = case.ask(mulligan="best").answer.exact
    assert best == table.chance(table.anything)
    fixed = []
    if kind not in ("swap one", "bottom two"):
        hands = random_goal(rng, case.deck, depth=1)
        fixed.append(({"mulligan": f"keep if {hands.text}"}, keep_if(table, hands)))
    if "london" in kind:
        order = rng.sample(case.deck.names, len(case.deck.names))
        policy = keep_if(table, hands, [*order, "."])
        fixed.append(({"mulligan": f"keep if {hands.text}", "put_back": order}, policy))
    if kind == "swap":
        limits = {name: rng.choice([1, 2, 9]) for name in rng.sample(case.deck.names, 2)}
        cards = ", ".join(name if n == 9 else f"{n} {name}" for name, n in limits.items())
        fixed.append(({"mulligan": f"keep {cards}"}, keep_cards(limits)))
    choose = cache(lambda hand, taken: rng.choice(table.anything(hand, taken)))

    def function(hand, taken):
        letters = "".join(sorted(card.replace("other", ".") for card in hand))
        back = choose(letters, taken)
        return back is not None and [c.replace(".", "other") for c in without(letters, back)]

    fixed.append(({"mulligan": function}, lambda hand, taken: [choose(hand, taken)]))
    for options, policy in fixed:
        assert case.ask(**options).answer.exact == table.chance(policy) <= best, options
    case.options.pop("down_to", None)
    assert case.ask().answer.exact <= best


@every_kind
@pytest.mark.parametrize(
    ("goal", "met"),
    [
        ("A and B and C", lambda a, b, c: a and b and c),
        ("2 A or 2 B or 2 C", lambda *held: 2 in held),
        (
            "(A and B) or (2 C and no A and no B)",
            lambda a, b, c: (a and b) or (c, a, b) == (2, 0, 0),
        ),
        (
            "(2 A and B) or (2 B and C) or (2 C and A)",
            lambda a, b, c: a // 2 * b + b // 2 * c + c // 2 * a,
        ),
        ("2 different (A + B + C) and 2 (A + B)", lambda a, b, c: [a, b, c].count(0) < 2 <= a + b),
    ],
)
def test_cards_that_mirror_each_other_or_nearly_do(kind, goal, met, tmp_path):
    game = TinyGame(3, 1, 1, 0, 0, SETTINGS[kind])

    @cache
    def judge(hand, deck):
        return bool(met(*map((*hand, deck[0]).count, "ABC")))

    table = Table(kind, list("AABBCC."), 3, judge, 1)
    found = deckodds.odds(
        "2 A, 2 B, 2 C", goal, game=game.save(tmp_path, SIZE), turn=1, mulligan="best"
    )
    assert found.answer.exact == table.chance(table.anything)


@pytest.mark.parametrize("kind", ["swap", "bottom all", "redraw", "london", "paris"])
@pytest.mark.parametrize("seed", range(5))
def test_given_under_a_fixed_policy(kind, seed, tmp_path):
    case = Case(kind, seed, tmp_path)
    hands = random_goal(case.rng, case.deck, depth=0)
    for _ in range(50):
        given = random_goal(case.rng, case.deck, depth=1)
        table = case.table_for(kind, given.met)
        if base := table.chance(policy := keep_if(table, hands, [*case.deck.names, "."])):
            break
    both = case.table_for(kind, lambda *game: given.met(*game) and case.goal.met(*game))
    more = {"put_back": case.deck.names} if kind == "london" else {}
    found = case.ask(mulligan=f"keep if {hands.text}", given=given.text, **more)
    assert found.answer.exact == both.chance(policy) / base


@every_kind
@pytest.mark.parametrize("seed", range(4))
def test_every_choice_for_a_hand(kind, seed, tmp_path):
    case = Case(kind, seed, tmp_path)
    table = case.table
    taken = case.rng.randrange(len(table.short))
    hand = "".join(sorted(case.rng.sample(case.deck.cards, table.dealt(taken))))
    cards = [card.replace(".", "other") for card in hand]
    result = case.ask(deckodds.mulligan, opening=cards, mulligans_taken=taken)
    worth = {back: table.keep(hand, back, taken) for back in table.backs(hand, taken)}
    if table.may_mulligan(taken):
        worth[None] = table.chance(table.anything, taken + 1)
    ranked = [row["chance"].exact for row in result.tables["choices"]]
    assert ranked == sorted(ranked, reverse=True)
    assert set(ranked) == set(worth.values())
    advice = zip(hand, result.tables["advice"], strict=True)
    back = "".join(card for card, row in advice if row["action"] != "keep")
    again = not table.swaps and result.tables["choices"][0]["choice"] == "mulligan"
    assert worth[None if again else back] == result.answer.exact == max(worth.values())


def members(label, deck):
    """The letters that a printed set stands for."""
    found = set()
    for word in re.findall(r"cost:\d-\d|\w+", label):
        if word.startswith("cost:"):
            found |= {n for n in deck.names if int(word[5]) <= deck.costs[n] <= int(word[7])}
        else:
            found |= set(deck.tags.get(word, [word]))
    return found


def printed_policy(case, rows):
    """Plays by the printed words alone."""
    deck, table = case.deck, case.table

    def held(hand, label):
        cards = members(label, deck) if label != "other" else case.other
        return "".join(card for card in hand if card in cards)

    def fits(hand, part):
        if part.startswith("any"):
            return True
        word, low, high, label = re.fullmatch(
            r"(?:(exactly|at most|no) )?(?:(\d) )?(?:to (\d) )?(.+)", part
        ).groups()
        n, low = len(held(hand, label)), int(low or 1)
        usual = low <= n <= int(high or 9)
        return {"exactly": n == low, "at most": n <= low, "no": n == 0, None: usual}[word]

    def policy(hand, taken):
        mine = [row for row in rows if (row["mulligans_taken"] or 0) == taken]
        if not mine:
            return table.anything(hand, taken)
        action = next(
            row["action"]
            for row in mine
            if any(
                all(fits(hand, p) for p in box.split(" and ")) for box in row["hand"].split(" or ")
            )
        )
        if action in ("mulligan", "toss everything"):
            return [hand if table.swaps else None]
        if ";" not in action:
            return [""] if table.swaps else table.backs(hand, taken)
        verb, listed = action.split(";")[0].split(" ", 1)
        items = (item.replace("every", "9").split(" ", 1) for item in listed.split(", "))
        cards = "".join(held(hand, label)[: int(n)] for n, label in items)
        return [cards if verb == "toss" else without(hand, cards)]

    return policy


@every_kind
@pytest.mark.parametrize("seed", range(6))
def test_replaying_the_printed_policy_gives_the_printed_value(kind, seed, tmp_path):
    case = Case(kind, seed, tmp_path)
    result = case.ask(deckodds.mulligan)
    rows = [dict(row) for row in result.tables["policy"]]
    case.other = set(next(a.value for a in result.assumptions if a.key == "other")) | {"."}
    assert case.table.chance(printed_policy(case, rows)) == result.answer.exact
    final = [row for row in rows if row["action"] != "mulligan" or case.table.swaps]
    assert sum(row["often"].exact for row in final) == 1
    assert sum(row["often"].exact * row["chance"].exact for row in final) == result.answer.exact


@pytest.mark.parametrize("kind", ["london", "london free", "paris"])
@pytest.mark.parametrize("goal", ["3 land", "2 S and 2 land", "4 land and S"])
def test_the_lands_policy(kind, goal, tmp_path):
    game = TinyGame(7, 1, 1, rules=SETTINGS[kind])
    cards = "LLLLLLSSSS" + "S" * (kind != "paris")
    need = {"3 land": (3, 0), "2 S and 2 land": (2, 2), "4 land and S": (4, 1)}[goal]

    def judge(hand, deck):
        return all((hand + deck[0]).count(c) >= n for c, n in zip("LS", need, strict=True))

    table = Table(kind, cards, 7, judge, down_to=4)

    def policy(hand, taken):
        size, back = 7 - table.short[taken], ""
        while len(hand) - len(back) > size:
            back += (
                "S"
                if without(hand, back).count("S") > size - 3 and "S" in without(hand, back)
                else "L"
            )
        lands = without(hand, back).count("L")
        good = (
            range(3, 6) if kind == "london free" and not taken else range(2, 6 if size == 7 else 5)
        )
        return [back if size <= 4 or lands in good else None]

    deck = f"6 land, {cards.count('S')} S"
    found = deckodds.odds(
        deck, goal, game=game.save(tmp_path, len(cards)), turn=1, mulligan="lands"
    )
    assert found.answer.exact == table.chance(policy)


def test_the_simulators_intervals_cover_the_exact_values_at_their_rate(tmp_path):
    covered = asked = 0
    for seed in range(330):
        kind = list(SETTINGS)[seed % len(SETTINGS)]
        rng = random.Random(seed)
        deck = random_deck(rng, 16)
        game = TinyGame(4, 1, 2, rng.choice([0, 2]), 0, SETTINGS[kind])
        goal = random_goal(rng, deck, turns=[0, 1, 2, 5], zones=["deck", "prizes"][: game.prizes])
        options = {"game": game.save(tmp_path, 16), "turn": rng.randint(0, 5), **deck.options}
        if kind in ("swap", "swap one", "bottom two"):
            options["mulligan"] = "keep 1 red, A"
        elif kind != "vancouver":
            options["mulligan"] = "keep if 2 red"
            options |= {"put_back": "blue, other"} if "london" in kind else {}
        elif seed % 2:
            options |= {"turn": None, "hand": "A", "on_top": "B", "draws": 4}
            options["game"], goal = None, random_goal(rng, deck, zones=["deck"])
        options["given"] = "blue" if seed % 4 == 0 and "draws" not in options else None
        try:
            exact = deckodds.odds(deck.text, goal.text, **options).answer.exact
        except deckodds.InputError:
            continue
        found = deckodds.odds(deck.text, goal.text, simulate=4000, seed=seed, **options).answer
        assert (found.method, found.exact, found.bound) == ("simulated", None, None)
        assert abs(found.value - exact) <= 2.5 * (found.high - found.low) / 2, options
        if Fraction(1, 100) < exact < Fraction(99, 100):
            asked += 1
            covered += found.low <= exact <= found.high
    # Three standard errors around 95%, which also fails intervals so wide that they never miss.
    assert asked > 130
    assert abs(covered / asked - 0.95) < 3 * (0.95 * 0.05 / asked) ** 0.5
    assert covered < asked
