"""`deckodds report` only composes other commands, so its command lines are its twin."""

import json
import shlex
from fractions import Fraction
from math import comb

import pytest

import deckodds

DECKS = {
    "magic": "4 Lightning Bolt\n4 Counterspell\n12 Grizzly Bears\n8 Island\n6 Mountain\n6 Forest",
    "hearthstone": "\n".join(f"2 ({cost}) Card {n}" for n, cost in enumerate("223334556677889")),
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
    report = run(listed(tmp_path, game), "--game", game, "--quick", "--json").json
    findings = report["tables"]["findings"]
    assert len(findings) >= 6
    assert report["answer"]["value"] == findings[0]["value"]["value"]
    for row in findings:
        program, *words = shlex.split(row["command"])
        assert program == "deckodds"
        assert run(*words, "--json").json["answer"]["value"] == row["value"]["value"], row["text"]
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
