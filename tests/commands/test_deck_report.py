"""`deckodds report` only composes other commands, so its command lines are its twin."""

import json
import shlex
from fractions import Fraction
from math import comb

import pytest

import deckodds
from deckodds.commands.report.advice import Change, Measure
from deckodds.core.sampled import difference, sampled

DECKS = {
    "magic": "4 Llanowar Elves\n4 Counterspell\n16 Grizzly Bears\n4 Island\n12 Forest",
    "hearthstone": "2 Wild Growth\n2 Bloodfen Raptor\n6 Chillwind Yeti\n20 Boulderfist Ogre",
    "yugioh": "3 Pot of Greed\n3 Reinforcement of the Army\n3 Marauding Captain\n33 Dark Magician",
    "pokemon": "Pokémon: 6\n4 Pikachu\n2 Snorlax\nTrainer: 8\n4 Professor's Research\n"
    "4 Nest Ball\nEnergy: 46\n46 Basic Lightning Energy",
    "netrunner": "3 Sure Gamble\n42 Diesel",
}


def listed(tmp_path, game):
    path = tmp_path / f"my {game}.txt"
    path.write_text(DECKS[game], encoding="utf-8")
    return path


def finding(result, label):
    (row,) = (row for row in result.tables["findings"] if row["label"].startswith(label))
    return row


@pytest.mark.parametrize("game", DECKS)
def test_each_finding_is_the_answer_of_its_command(run, tmp_path, game):
    report = run(listed(tmp_path, game), "--game", game, "--json").json
    findings = report["tables"]["findings"]
    assert len(findings) >= 6
    assert report["answer"]["value"] == findings[0]["value"]["value"]
    for row in [*findings, *report["tables"].get("advice", [])]:
        program, *words = shlex.split(row["command"])
        assert program == "deckodds"
        again = run(*words, "--json").json
        if "gain" in row:
            assert again["figures"]["difference"]["value"] == row["gain"]["value"], row["text"]
        else:
            assert again["answer"]["value"] == row["value"]["value"], row["text"]
        assert json.loads(row["question"])["command"] == words[0]


def test_too_few_basics_come_first():
    report = deckodds.report(DECKS["pokemon"], game="pokemon", quick=True)
    mulligans = finding(report, "A mulligan")
    assert mulligans["value"].exact == Fraction(comb(54, 7), comb(60, 7))
    assert mulligans["weak"]
    assert report.tables["findings"][0]["weak"]


def test_a_mistyped_command_is_not_taken_for_a_deck(run):
    ran = run("muligan")
    assert ran.code == 2
    assert "mulligan" in ran.err


def at_least_one(size, copies, seen):
    return 1 - Fraction(comb(size - copies, seen), comb(size, seen))


def test_a_card_counts_its_searchers_and_theirs():
    effects = ["Near: search Key", "Far: search Near"]
    report = deckodds.report("1 Key, 2 Near, 3 Far, 34 Filler", game="yugioh", effect=effects)
    rows = {row["card"]: row for row in report.tables["searched"]}
    assert set(rows) == {"Key", "Near"}
    assert rows["Key"]["first"].exact == at_least_one(40, 6, 5)
    assert rows["Key"]["second"].exact == at_least_one(40, 6, 6)
    assert rows["Near"]["first"].exact == at_least_one(40, 5, 5)


def test_starters_are_judged_with_their_searchers():
    asked = {"game": "yugioh", "tag": "starter=Key", "effect": "Near: search Key"}
    deck = "6 Key, 8 Near, 26 Filler"
    assert deckodds.report(deck, quick=True, **asked).tables["findings"][0]["weak"]
    played = finding(deckodds.report(deck, **asked), "Reaching a starter")
    assert played["value"].exact == at_least_one(40, 14, 5)
    assert not played["weak"]


def test_two_cards_too_many_are_advised_against():
    (advice,) = deckodds.report("3 Key, 39 Filler", game="yugioh").tables["advice"]
    assert advice["text"].startswith("Play 40 cards, not 42")
    assert advice["gain"].exact == at_least_one(40, 3, 5) - at_least_one(42, 3, 5)


@pytest.mark.parametrize(("lands", "change"), [(16, "more"), (24, None), (34, "fewer")])
def test_the_number_of_lands(lands, change):
    report = deckodds.report(f"{lands} Forest\n{60 - lands} Grizzly Bears", game="magic")
    advised = [row["text"].split(",")[0] for row in report.tables.get("advice", ())]
    assert advised == ([f"Play a land {change}"] if change else [])


def test_the_commander_comes_sooner_with_ramp():
    deck = "1 Yeva, Nature's Herald\n38 Forest\n10 Llanowar Elves\n51 Grizzly Bears"
    report = deckodds.report(deck, commander="Yeva")
    by_turn = {row["turn"]: row["chance"].value for row in report.tables["commander_1"]}
    # Turn 3 needs an Elf among the first nine cards, and nearly every kept hand has the lands.
    assert by_turn[3] == pytest.approx(float(at_least_one(99, 10, 9)), abs=0.1)
    assert by_turn[5] > 0.9


def test_the_main_pokemon_line_needs_each_stage_in_time():
    deck = "Pokémon: 8\n4 Charcadet SSP 32\n4 Ceruledge ex SSP 36\nEnergy: 52\n52 Basic Fire Energy"
    # The only Basic is in every hand that is kept. One of nine cards must then be a Ceruledge.
    hands = comb(60, 7) - comb(56, 7)
    missing = Fraction(comb(56, 7) - comb(52, 7), hands) * Fraction(comb(49, 2), comb(53, 2))
    assert finding(deckodds.report(deck), "The cards to evolve")["value"].exact == 1 - missing


def test_a_gain_within_its_noise_is_not_advised():
    def change(games):
        before, after = sampled(games // 2, games, 1), sampled(games * 52 // 100, games, 2)
        return Change(Measure("A play", None), before, after, difference(before, after))

    assert not change(1_000).is_worth_it
    assert change(100_000).is_worth_it


def test_a_swap_gives_two_reports_and_the_cards_that_differ():
    asked = {"game": "yugioh", "tag": "starter=Key", "swap": "2 Filler=Key"}
    report = deckodds.report("6 Key, 34 Filler", **asked)
    differing = [tuple(row.values()) for row in report.tables["cards_that_differ"]]
    assert differing == [("Filler", 34, 32), ("Key", 6, 8)]
    assert report.figures["difference"].exact == at_least_one(40, 8, 5) - at_least_one(40, 6, 5)


def test_both_seats_give_the_mean():
    report = deckodds.report("6 Key, 34 Filler", game="yugioh", tag="starter=Key", both_seats=True)
    first, second = at_least_one(40, 6, 5), at_least_one(40, 6, 6)
    assert [report.figures[seat].exact for seat in ("first", "second")] == [first, second]
    assert report.answer.exact == (first + second) / 2


def test_a_stage_2_by_turn_2_needs_its_basic_and_rare_candy():
    deck = (
        "Pokémon: 8\n4 Charmander MEW 4\n1 Charmeleon MEW 5\n3 Charizard ex OBF 125\n"
        "Trainer: 4\n4 Rare Candy SVI 191\nEnergy: 48\n48 Basic Fire Energy"
    )
    # A Charmander is in every hand that is kept, and nine cards are seen by turn 2.
    goal = 'Charmander by turn 1 and "Charizard ex" and "Rare Candy"'
    found = finding(deckodds.report(deck), "The cards to evolve")["value"]
    assert found.exact == deckodds.odds(deck, goal, turn=2).answer.exact


def test_a_turn_that_the_coin_pays_for_says_so():
    report = deckodds.report("6 (2) Raptor, 24 (6) Ogre", game="hearthstone", second=True)
    first_turn = finding(report, "A full play on turn 1")
    assert first_turn["value"].value > 0.5
    assert "going second (counting a 2-drop with the Coin)" in first_turn["text"]


def test_the_first_card_of_a_missing_cost_is_advised():
    report = deckodds.report("8 (1) A, 8 (2) B, 6 (3) C, 8 (7) D", game="hearthstone")
    (advice,) = report.tables["advice"]
    assert advice["text"].startswith("Play one more 4-drop")
    assert advice["gain"].value > 0.05


def test_a_quest_takes_the_place_of_a_card_drawn():
    deck = "1 The Caverns Below\n9 Stonetusk Boar\n10 Bloodfen Raptor\n10 Boulderfist Ogre"
    report = deckodds.report(deck, game="hearthstone")
    assert finding(report, "A one-of")["value"].exact == Fraction(6, 29)
    assert report.tables["by_copies"][0]["copies_2"].exact == at_least_one(29, 2, 2)
    assert not any("Caverns" in row["swap"] for row in report.tables["advice"])


def test_a_basic_more_is_advised_to_a_deck_that_can_search():
    changes = deckodds.report(DECKS["pokemon"]).tables["advice"]
    (advice,) = (row for row in changes if row["text"].startswith("Play one more Basic"))
    lone = [Fraction(n * comb(60 - n, 6), comb(60, 7) - comb(60 - n, 7)) for n in (6, 7)]
    assert advice["gain"].exact == lone[1] - lone[0]


def test_a_changes_cost_is_for_the_same_seat_as_its_gain():
    asked = {"game": "yugioh", "tag": "starter=Key", "second": True}
    (advice,) = deckodds.report("3 Key, 3 Trap", **asked).tables["advice"]
    assert advice["cost"].exact == at_least_one(40, 2, 6) - at_least_one(40, 3, 6)


def test_a_drop_is_weighed_against_the_whole_curve():
    deck = "8 (1) A, 8 (2) B, 6 (3) C, 4 (6) D, 4 (7) E"
    (advice,) = deckodds.report(deck, game="hearthstone").tables["advice"]
    assert "Cost: on curve on turns 1, 2 and 3" in advice["text"]
