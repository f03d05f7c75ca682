"""`opponent` in real games: known answers, its breakdowns, and what it refuses."""

import pickle
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

import deckodds
from twins.algebra import evaluate

HUNTER = Path(__file__).parents[2] / "examples" / "hunter.txt"
COMBO = "Buzzard and Unleash"
CONTROL = "24 land, 4 Counter"


def read(goal=COMBO, **flags):
    return deckodds.opponent(HUNTER, goal, **flags)


def both(cards, size, first=2, second=2):
    """A copy of each of two cards among so many, by inclusion and exclusion."""
    misses = [comb(size - n, cards) for n in (first, second, first + second)]
    return 1 - Fraction(misses[0] + misses[1] - misses[2], comb(size, cards))


def exact(table, key="chance"):
    return [row[key] and row[key].exact for row in table]


def full_toss(seen):
    """No piece was dealt. Three replacements come from 27, and later draws from 27 again."""

    def miss(copies):
        return Fraction(comb(27 - copies, 3) * comb(27 - copies, seen - 3))

    return 1 - (2 * miss(2) - miss(4)) / miss(0)


def test_tossing_everything_shows_that_no_piece_was_there():
    assert read(seen=10, tossed=3).answer.exact == full_toss(10)


def test_an_emptied_hand_leaves_only_the_draws_since():
    assert read(turn=7, played="7 other by turn 4").answer.exact == both(3, 23)


def test_each_piece_of_evidence_moves_the_chance_in_turn():
    result = read(turn=7, tossed=3, played="7 other by turn 4")
    steps = [both(10, 30), full_toss(10), both(3, 23)]
    table = result.tables["by_evidence"]
    assert [row["evidence"] for row in table][1:] == ["Tossed 3", "Played 7 other by turn 4"]
    assert exact(table) == steps
    assert exact(table, "change") == [None, steps[1] - steps[0], steps[2] - steps[1]]
    assert result.figures["before_evidence"].exact == steps[0]
    assert result.figures["next_draw"].exact == both(4, 23)
    assert exact(result.tables["by_piece"]) == [1 - Fraction(comb(21, 3), comb(23, 3))] * 2
    assert pickle.loads(pickle.dumps(result)) == result


def test_both_styles_are_shown():
    """Sitting on it, any of 20 cards seen may be it. At random, 4 of the 14 unplayed may."""
    result = deckodds.opponent("2 Key", "Key", game="hearthstone", seen=20, played="16 other")
    styles = [1 - Fraction(comb(28, 20), comb(30, 20)), 1 - Fraction(comb(12, 4), comb(14, 4))]
    assert exact(result.tables["by_play_style"]) == styles


def test_the_range_of_keep_rates():
    table = read(turn=0, tossed=0, keeps_other="10%").tables["by_keep_rate"]
    assert exact(table, "keeps_other") == [Fraction(n, 100) for n in (0, 10, 25, 50, 75, 99)]
    for rate, chance in zip(exact(table, "keeps_other"), exact(table), strict=True):
        kept = sum(comb(4, n) * comb(26, 3 - n) * rate ** (3 - n) for n in range(4))
        assert chance == (4 + 4 * 26 * rate) / kept


def test_a_range_of_turns_uses_only_what_was_seen_by_each():
    table = read(turn="3-6", played="7 other by turn 4").tables["by_turn"]
    assert exact(table) == [both(6, 30), 0, 0, both(2, 23)]


def test_evidence_can_be_dated_by_cards_seen():
    def chance(passed):
        return deckodds.opponent("2 A", "A", size=30, seen=10, passed=passed).answer.exact

    # They would have played it for certain, so both copies are among the 24 cards unseen then.
    assert chance("A with 6 cards seen: 100%") == 1 - Fraction(20 * 19, 24 * 23)
    with pytest.raises(deckodds.InputError, match="have not seen 11 cards yet"):
        chance("A with 11 cards seen: 100%")


def test_every_card_is_ranked():
    result = read(None, turn=3, played="Wolf, Leeroy")
    chances = {row["card"]: row["chance"].exact for row in result.tables["by_card"]}
    pair = 1 - Fraction(comb(26, 4), comb(28, 4))
    assert (chances["Tracking"], chances["Timber Wolf"]) == (pair, Fraction(4, 28))
    assert list(chances.items())[-1] == ("Leeroy Jenkins", 0)
    assert result.answer.exact == pair


def test_the_sweep_and_its_formulas():
    result = read(seen=10, sweep=True, formula=True)
    table = result.tables["sweep"]
    keys = [f"first_{n}" for n in range(4)] + [f"second_{n}" for n in range(5)]
    assert list(result.charts[0].y) == keys
    assert exact(table, "first_3") == [full_toss(seen) for seen in range(3, 31)]
    assert table[0]["second_0"] is None
    assert table[7]["second_2"] == read(seen=10, second=True, tossed=2).answer
    for key, line in zip(keys, result.notes["sweep_formulas"].text.splitlines(), strict=True):
        for row in table.rows[1:]:
            assert evaluate(line.split(": ")[1], x=row["seen"]) == row[key].exact


def test_a_formula_holds_from_the_last_evidence_on():
    flags = {"played": "Opt by turn 2", "effect": "Opt: draw 1, scry 2", "game": "magic"}
    note = deckodds.opponent("4 A, 4 Opt", "A", turn=2, formula=True, **flags).notes["formula"]
    assert "from 10 to 57" in note.title
    for seen in (10, 20, 57):
        later = deckodds.opponent("4 A, 4 Opt", "A", seen=seen, **flags)
        assert evaluate(note.text, x=seen) == later.answer.exact


def test_the_shortcuts():
    result = read(seen=10, tossed=3, compare=True, formula=True)
    x = 10 + Fraction(3 * 20, 27)
    chances = [full_toss(10), x * (x - 1) * (x * x - 113 * x + 3246) / 657720, Fraction(23, 60)]
    assert exact(result.tables["shortcuts"]) == chances
    assert exact(result.tables["shortcuts"], "error")[1:] == [c - chances[0] for c in chances[1:]]
    forms = [line.split(": ")[1] for line in result.notes["shortcut_formulas"].text.splitlines()]
    assert [evaluate(form, x=10) for form in forms] == chances[1:]


@pytest.mark.parametrize(
    ("deck", "flags", "left", "seen"),
    [
        ("2 A", {"game": "hearthstone", "tossed": 2}, 20, 10),
        ("2 A, 2 Tracking", {"size": 30, "played": "Tracking", "effect": "Tracking"}, 20, 7),
        ("4 A, 24 land", {"game": "magic", "mulligan": "lands", "mulligans_taken": 2}, 50, 12),
        ("4 A, 9 basic", {"game": "pokemon"}, 44, 10),
    ],
)
def test_cards_left_say_how_many_were_seen(deck, flags, left, seen):
    by_left = deckodds.opponent(deck, "A", deck_left=left, **flags)
    assert by_left.answer == deckodds.opponent(deck, "A", seen=seen, **flags).answer


def test_a_kept_hand_is_a_condition_on_the_draws():
    flags = {"game": "magic", "turn": 4}
    kept = deckodds.opponent(CONTROL, "Counter", mulligan="lands", mulligans_taken=0, **flags)
    given = deckodds.odds(CONTROL, "Counter", given="2 to 5 land by turn 0", **flags)
    assert kept.answer == given.answer


@pytest.mark.parametrize("game", ["pokemon", "pocket", "onepiece", "vs"])
def test_with_no_evidence_it_is_the_odds(game):
    asked = "5 basic, 2 A, 2 B", "A and 2 (basic + B)"
    tables = (
        ask(*asked, game=game, turn="0-4").tables for ask in (deckodds.opponent, deckodds.odds)
    )
    assert next(tables)["by_turn"] == next(tables)["by_turn"]


def test_lists_may_be_given_apart():
    deck, flags = "2 Elsa, Queen, 2 A", {"game": "hearthstone", "turn": 2, "tossed": 1}
    apart = deckodds.opponent(
        deck, "A", played=["Elsa, Queen"], keeps={"Elsa, Queen": 0.6}, **flags
    )
    joined = deckodds.opponent(deck, "A", played="Elsa", keeps="Elsa=60%", **flags)
    assert apart.answer == joined.answer


def test_a_repeated_flag_adds_to_the_evidence(run):
    flags = "--turn", 7, "--played", "3 other by turn 4", "--played", "4 other by turn 4", "--json"
    assert run("opponent", HUNTER, COMBO, *flags).json["answer"]["exact"] == str(both(3, 23))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"played": "Tracking"}, 'add --effect "Tracking"'),
        ({"effect": "Tracking"}, "Not in --played"),
        ({"keeps": "Wolf"}, "keep rates are not used"),
        ({"mulligan": "best"}, "policy is not used"),
        ({"goal": "Buzzard and no Leeroy", "tossed": 1}, "does not want them: Leeroy"),
        ({"tossed": 1, "played": "2 other", "budget": 0.0001}, "larger --budget"),
    ],
)
def test_warnings(flags, message):
    assert message in " ".join(read(turn=3, **flags).warnings)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--played", "Wolf by turn 1, 7 other"], "cannot happen: Played 7 other"),
        (["--played", "5 other by turn 1"], "has only 4 cards"),
        (["--played", "7 other", "--discarded", "Wolf"], "cannot happen: Discarded Wolf"),
        (["--tossed", 0, "--keeps-other", 0, "--played", "other by turn 0"], "Played other"),
        (["--tossed", 0, "--keeps-other", 0, "--passed", "Buzzard: 100%"], "Passed Buzzard"),
        (["--tossed", 1, "--keeps-other", "100%"], "cannot happen: Tossed 1"),
        (["--tossed", 4], "the opening hand has 3"),
        (["--played", "2 Wolf", "--discarded", "Wolf"], '2 copies of "Timber Wolf"'),
        (["--played", "Wolf by turn 5"], "yet to come"),
        (["--played", "cost:2"], "it matters"),
        (["--played", "Coin"], "leave it out"),
        (["--passed", "Unleash on turn 3"], "Unleash on turn 3: 70%"),
        (["--passed", "Unleash by turn 2 on turn 3: 70%"], "at one moment"),
        (["--played", "Wolf", "--effect", "Wolf: draw 2, discard 1"], "something that you saw"),
        (["--played", "Wolf", "--effect", "Wolf: draw 24"], "may run out"),
        (["--tossed", 1, "--mulligan", "best"], "fixed policy"),
        (["--tossed", 1, "--mulligan", "keep Wolf", "--keeps", "Wolf"], "give one of them"),
        (["--mulligans-taken", 1], "--tossed K"),
        (["--game", "magic", "--tossed", 1], "--mulligans-taken N"),
        (["--game", "magic", "--mulligans-taken", 1], "add their policy"),
        (["--game", "riftbound", "--tossed", 3], "only 2 may be swapped"),
        (["--game", "yugioh", "--tossed", 1], "has no mulligan"),
        (["--deck-left", 20], "give only one"),
    ],
)
def test_what_cannot_happen_or_has_no_meaning_is_refused(run, flags, message):
    ran = run("opponent", HUNTER, COMBO, "--turn", 4, *flags)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"turn": 3, "played": "other"}, "it matters which card"),
        ({"turn": 3, "play_style": "holding"}, "nothing to hold back"),
        ({"turn": 3, "sweep": True}, "need a GOAL"),
        ({"turn": "1-3"}, "one moment"),
        ({"played": "Wolf"}, "not known when"),
        ({"deck_left": 28, "tossed": 1}, "at most 27"),
        ({"deck_left": 20, "played": "Wolf", "effect": "Wolf: search Leeroy"}, "found nothing"),
    ],
)
def test_a_ranking_refuses(flags, message):
    with pytest.raises(deckodds.InputError, match=message):
        read(None, **flags)


@pytest.mark.parametrize(
    "flags",
    [
        {"seen": 501},
        {"seen": 9, "played": "other, " * 201},
        {"seen": 9, "played": "A", "effect": "A: look 61, take 1, discard rest"},
        {"seen": 9, "formula": True},
        {"seen": 99, "budget": 0.00001},
    ],
)
def test_limits(flags):
    with pytest.raises(deckodds.LimitError):
        deckodds.opponent("300 A", "2 A", size=1000, **flags)
