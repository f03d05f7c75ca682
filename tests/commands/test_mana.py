"""`castable` and `deckodds mana` as a player meets them."""

import json
import sqlite3
from contextlib import closing
from fractions import Fraction
from math import comb

import pytest

import deckodds
from deckodds import InputError, LimitError
from deckodds.cards import places

DUALS = {"deck": "8 Plains, 8 Island, 4 Dual", "makes": "Dual=WU", "game": "magic"}
COSTS = "W 1W 2W 3W 4W 5W WW 1WW 2WW 3WW 4WW 5WW WWW 1WWW 2WWW 3WWW 4WWW WWWW 1WWWW".split()  # noqa: SIM905
# Frank Karsten's simulated tables of 2022, in the order of COSTS.
KARSTEN = {
    ("magic", 40, 17): [9, 9, 8, 7, 6, 6, 14, 12, 11, 10, 9, 8, 16, 14, 13, 11, 10, 17, 15],
    ("magic", 60, 25): [14, 13, 12, 10, 9, 9, 21, 18, 16, 15, 13, 12, 23, 21, 19, 17, 16, 24, 22],
    ("commander", 99, 41): [19, 19, 18, 16, 15, 14, 30, 28, 26, 23, 22, 20,
                            36, 33, 30, 28, 26, 39, 36],
}  # fmt: skip
SHOCK = "As this land enters, you may pay 2 life. If you don't, it enters tapped."
SEARCH = "Sacrifice this land: Search your library for a {} card, put it onto the battlefield"


def land(name, makes="", text="", kinds=""):
    line = f"Land {kinds}"
    return {"name": name, "type_line": line, "produced_mana": list(makes), "oracle_text": text}


def spell(name, cost, **more):
    return {"name": name, "type_line": "Sorcery", "mana_cost": cost, "cmc": 2, **more}


CARDS = [
    land(
        "Strand", text="{T}, Pay 1 life, " + SEARCH.format("Plains or Island") + ", then shuffle."
    ),
    land("Foothills", text="{T}, " + SEARCH.format("Mountain or Forest") + ", then shuffle."),
    land("Wilds", text="{T}, " + SEARCH.format("basic land") + " tapped, then shuffle."),
    land("Panorama", "C", "{T}: Add {C}.\n{1}, {T}, " + SEARCH.format("basic Plains") + " tapped."),
    land("Grave", "UB", SHOCK, "— Island Swamp"),
    land("Temple", "WB", "Temple enters the battlefield tapped.\n{T}: Add {W} or {B}."),
    spell("Wrath", "{2}{W}{W}"),
    spell("Queen, the Bold", "{W}{U}{B}"),
    spell(
        "Come // Go", "", layout="split", card_faces=[spell("Come", "{U}"), spell("Go", "{1}{B}")]
    ),
]
LIST = (
    "Commander\n1 Queen, the Bold\n\nDeck\n4 Wrath\n4 Come // Go\n6 Plains\n4 Strand\n1 Foothills\n"
    "2 Wilds\n1 Panorama\n4 Grave\n3 Temple\n31 Filler\n"
)


@pytest.fixture
def listed(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKODDS_CACHE", str(tmp_path))
    cards = [{"layout": "normal", **card} for card in CARDS]
    (tmp_path / "cards.json").write_text(json.dumps(cards))
    deckodds.cards_add(tmp_path / "cards.json")
    (tmp_path / "deck.txt").write_text(LIST)
    return {"deck": tmp_path / "deck.txt", "game": "magic", "tag": "land="}


def assumed(result):
    return "\n".join(assumption.text for assumption in result.assumptions)


def at_least(need, copies, seen, size=60):
    hands = (comb(copies, n) * comb(size - copies, seen - n) for n in range(need, seen + 1))
    return Fraction(sum(hands), comb(size, seen))


@pytest.mark.parametrize(("game", "size", "lands"), KARSTEN)
def test_the_whole_table_is_karstens(game, size, lands):
    table = deckodds.mana(game=game, size=size).tables["by_cost"]
    assert [row["cost"] for row in table] == COSTS
    assert [row["sources"].exact for row in table] == KARSTEN[game, size, lands]


def test_a_deck_of_one_colour_and_wastes_agrees_with_the_count_of_sources():
    asked = deckodds.mana(cost="1WW", lands=25, sources=16)
    result = deckodds.mana("16 Plains, 9 Wastes", cost=["1WW", "W"])
    assert result.answer == asked.answer
    assert result.tables["spells"][0]["on_curve"] == asked.figures["on_curve"]
    (white,) = result.tables["colours"]
    assert list(map(str, white.values())) == ["white", "16", "18", "2", "{1}{W}{W}"]
    assert result.figures["short_of_white"].exact == 2


def test_a_spell_that_no_game_can_cast_is_the_hardest():
    assert deckodds.mana("3 Plains", cost=["W", "3W"]).answer.exact == 0


def test_land_drops_screw_and_flood_are_goals_about_lands():
    result = deckodds.mana("24 land", second=True)
    asked = {"deck": "24 land", "game": "magic", "mulligan": "lands", "second": True}
    every = " and ".join(f"{turn} land by turn {turn}" for turn in range(1, 5))
    assert result.tables["land_drops"][3]["chance"] == deckodds.odds(goal=every, **asked).answer
    assert result.figures["screw"] == deckodds.odds(goal="land < 3", turn=4, **asked).answer
    assert result.figures["flood"] == deckodds.odds(goal="8 land", turn=7, **asked).answer


@pytest.mark.parametrize(
    ("goal", "when", "chance"),
    [
        ("castable {W}{W}", {"turn": 2}, at_least(2, 12, 8)),
        ("castable ww", {"seen": 8}, at_least(2, 12, 8)),
        ("castable {W/U}{w/u} by turn 3", {"turn": 1}, at_least(2, 20, 9)),
        ("CASTABLE{X}{U}{B/P}", {"turn": 1}, at_least(1, 12, 7)),
        ("castable 3", {"turn": 2}, 0),
        ("castable {C}", {"turn": 5}, 0),
        ("castable {0}", {"turn": 1}, 1),
        ("not castable W", {"turn": 1, "tapped": "Dual"}, 1 - at_least(1, 8, 7)),
        ("castable WU", {"hand": "Dual, 6 other", "draws": 1}, Fraction(19, 53)),
    ],
)
def test_costs_that_are_plain_counts(goal, when, chance):
    answer = deckodds.odds(**DUALS, goal=goal, **when).answer
    assert (answer.exact, answer.bound) == (chance, None)


def test_a_row_is_the_same_alone_and_in_a_range():
    asked = {**DUALS, "goal": "castable 1WU", "tapped": "Dual", "mulligan": "lands"}
    rows = deckodds.odds(**asked, turn="2-4").tables["by_turn"]
    assert [row["chance"].bound for row in rows] == [None, "upper", None]
    assert [row["chance"] for row in rows] == [
        deckodds.odds(**asked, turn=t).answer for t in (2, 3, 4)
    ]


def test_keep_if_judges_the_lands_in_hand():
    asked = {**DUALS, "goal": "3 land", "turn": 3, "put_back": "other"}
    by_cost = deckodds.odds(**asked, mulligan="keep if castable {W}{W}").answer
    assert by_cost == deckodds.odds(**asked, mulligan="keep if 2 (Plains + Dual)").answer


def test_every_question_marks_a_bound():
    asked = {**DUALS, "goal": "castable W by turn 1 and castable UU by turn 2", "down_to": 6}
    assert deckodds.mulligan(**asked).answer.bound == "upper"
    advice = deckodds.mulligan(**asked, opening="Plains, Island, 5 other")
    assert {advice.answer.bound, *(row["chance"].bound for row in advice.tables["choices"])} == {
        "upper"
    }
    assert deckodds.odds(**DUALS, goal=f"not ({asked['goal']})").answer.bound == "lower"
    mixed = deckodds.odds(**DUALS, goal="castable W and not castable UU", turn=2)
    assert mixed.answer.bound is None
    assert "higher or lower" in mixed.warnings[0]
    for more in ({}, {"opening": "Plains, Island, 5 other"}):
        with pytest.raises(LimitError, match="too low a chance"):
            deckodds.mulligan(**asked, **more, simulate=100)


def test_past_the_budget_costs_are_simulated_or_refused():
    asked = {**DUALS, "cost": ["W", "2WUB"], "tapped": "Dual"}
    asked["deck"] += ", 4 Swamp, 2 Wastes"
    exact = deckodds.mana(**asked).tables["spells"][1]
    easy, hard = deckodds.mana(**asked, budget=0.005).tables["spells"]
    assert (easy["on_curve"].method, hard["on_curve"].method) == ("exact", "simulated")
    for key in ("on_curve", "given_lands"):
        assert abs(hard[key].value - exact[key].value) < hard[key].high - hard[key].low
    with pytest.raises(LimitError):
        deckodds.mana(**asked, budget=0.005, exact=True)


def test_card_data_gives_fetch_lands_and_tapped_lands(listed):
    result = deckodds.odds(**listed, goal="castable {B}", turn=1)
    # Only Grave, and Strand which finds it, make black at once.
    assert result.answer.exact == at_least(1, 8, 7)
    for how in (
        "4 Strand (fetches WUB)",
        "1 Foothills (fetches no mana)",
        "2 Wilds (fetches W, tapped)",
        "1 Panorama (C, sometimes W)",
        "4 Grave (UB)",
        "3 Temple (WB, tapped)",
    ):
        assert how in assumed(result)
    assert deckodds.odds(**listed, goal="castable 1", turn=1).answer.exact == at_least(1, 15, 7)
    changed = deckodds.odds(**listed, goal="castable B", turn=1, tapped="Grave", makes="Panorama=B")
    # All the black that Strand finds is now tapped.
    assert (changed.answer.exact, changed.answer.bound) == (at_least(1, 1, 7), None)
    assert result.answer.bound is None


def test_a_fetch_land_with_too_little_to_find_gives_a_bound(listed):
    def bound(cost, **when):
        asked = {"deck": "4 Strand, 1 Island, 19 Plains", "game": listed["game"]}
        return deckodds.odds(**asked, goal=f"castable {cost}", **when).answer.bound

    assert (bound("U", turn=4), bound("WWU", turn=4)) == (None, None)
    assert (bound("UU", turn=4), bound("U", gone="Island", draws=3)) == ("upper", "upper")


def test_repeats_of_makes_add_up():
    asked = {"deck": "10 Plains, 10 Island, 4 Dual", "cost": "1WW"}
    apart = deckodds.mana(**asked, makes=["Dual=W", "Dual=U"])
    assert apart.answer == deckodds.mana(**asked, makes="Dual=WU").answer
    assert "pays one mana" in deckodds.mana(**asked, makes="Dual=WW").warnings[0]


def test_card_data_gives_the_costs_of_spells_faces_and_commanders(listed):
    costs = {"Come": "{U}", "Go": "{1}{B}", "Queen, the Bold": "{W}{U}{B}", "Wrath": "{2}{W}{W}"}
    result = deckodds.mana(**listed)
    assert {row["spell"]: row["cost"] for row in result.tables["spells"]} == costs
    assert any('no mana cost is known: "Filler"' in warning for warning in result.warnings)
    for name, cost in costs.items():
        by_name = deckodds.odds(**listed, goal=f"castable {name.split(',')[0]}", turn=4)
        assert by_name.answer == deckodds.odds(**listed, goal=f"castable {cost}", turn=4).answer


def test_an_index_with_no_table_of_mana_still_reads(listed):
    with closing(sqlite3.connect(places.index_path("magic"))) as db:
        db.execute("DROP TABLE mana")
    assert deckodds.odds(**listed, goal="land", turn=1).answer.exact == at_least(1, 21, 7)
    with pytest.raises(InputError, match="no mana cost is known for Wrath"):
        deckodds.odds(**listed, goal="castable Wrath", turn=4)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (("odds", "9 Plains", "castable {W}{Q}"), 2, '"{Q}" is no mana symbol'),
        (("odds", "9 Plains", "castable {101}"), 3, "at most 100 mana"),
        (("odds", "9 Plains, 4 Dual", "castable W", "--tag", "land=Dual"), 2, '--makes "Dual=WU"'),
        (
            ("odds", "9 Plains, 4 Dual", "castable W", "--tapped", "Dual"),
            2,
            "not known to be a land",
        ),
        (("odds", "9 Plains, 4 Dual", "castable W", "--makes", "Dual=blue"), 2, "W, U, B, R, G"),
        (("odds", "9 Plains, 4 Wrath", "castable Wrath"), 2, "write the cost instead"),
        (("odds", "9 land", "castable 2", "--game", "hearthstone"), 2, "lands do not pay"),
        (("odds", "900 Plains", "castable W", "--seen", "1-101"), 3, "at most 100 rows"),
        (("odds", "9 Plains", " or ".join(["castable W"] * 31)), 3, "at most 30 castables"),
        (("damage", "3", "--minions", "1", "--want", "castable W"), 2, "cannot be used"),
        (("mana", "--cost", "1WU"), 2, "give the lands as a deck"),
        (("mana", "--cost", "3"), 2, "needs no sources"),
        (("mana", "--cost", "4W", "--lands", "4"), 2, "the best chance is 0%"),
        (("mana", "--lands", "61"), 2, "--lands must lie"),
        (("mana", "--sources", "26"), 2, "--sources must lie"),
        (("mana", "--size", "10001"), 3, "at most 10,000"),
        (("mana", "--game", "yugioh"), 2, "--game magic"),
        (("mana", "24 land", "--lands", "24"), 2, "has its own"),
    ],
)
def test_mistakes_name_a_remedy(run, arguments, code, words):
    ran = run(*arguments)
    assert ran.code == code
    assert words in " ".join(ran.err.split())
