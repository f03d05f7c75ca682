"""A study answers as the same flags would."""

import io
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import deckodds
from deckodds import InputError, LimitError, odds
from deckodds.decks.study import write_study

EXAMPLES = Path(__file__).parents[2] / "examples"
# Stored by users: it must open, with this meaning, in every later release.
FORMAT_1 = """\
format = 1
deck = "4 A, 4 B, 12 Forest, 12 Island"
game = "magic"
size = 61
second = true
turn = "1-3"
mulligan = "keep if 2 to 4 land"
put_back = "other, land"
down_to = 6

[tags]
piece = ["A", "B"]

[goals]
pair = "2 piece"
"on time" = "pair by turn 2 and 3 land"
"""
DECK = "4 A, 4 B, 12 Forest, 12 Island"
FLAGS = {"game": "magic", "size": 61, "second": True, "turn": "1-3", "tag": "piece=A, B"}
POLICY = {"mulligan": "keep if 2 to 4 land", "put_back": "other, land", "down_to": 6}


def column(result, key="chance"):
    return [row[key] for row in next(iter(result.tables.values()))]


@pytest.fixture
def study(tmp_path):
    (tmp_path / "study.toml").write_text(FORMAT_1)
    return tmp_path / "study.toml"


def test_with_no_goal_all_goals_stand_side_by_side(study):
    result = odds(study)
    for name, goal in (("pair", "2 piece"), ("on time", "2 piece by turn 2 and 3 land")):
        assert column(result, name) == column(odds(DECK, goal, **FLAGS, **POLICY))
    assert result.answer == column(result, "pair")[-1]


def test_flags_overrule_the_study_and_tags_add_up(study):
    found = odds(study, "pair or x", turn=1, mulligan="none", tag="x=Forest").answer
    assert found == odds(DECK, "2 (A + B) or Forest", game="magic", size=61, seen=8).answer
    assert odds(study, "pair", hand="A", draws=1).answer.exact.as_integer_ratio() == (7, 60)


def test_it_stands_wherever_a_deck_does(study, monkeypatch):
    assert deckodds.deck(study).answer.exact == 61
    assert deckodds.deck(FORMAT_1).answer.exact == 61
    flags = FLAGS | {"put_back": "other, land", "down_to": 6}
    assert (
        deckodds.mulligan(study, "pair").answer
        == deckodds.mulligan(DECK, "2 piece", **flags).answer
    )
    other = odds("1 A", "A", game="magic", seen=1, versus=study).figures["versus"]
    assert other.exact.as_integer_ratio() == (4, 61)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FORMAT_1.encode())))
    assert deckodds.deck("-").answer.exact == 61


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_paths_start_from_the_studys_folder(tmp_path, encoding):
    (tmp_path / "list.txt").write_text("4 Pokégear\n36 Rest\n", encoding="utf-8")
    text = 'format = 1\ndeck = "list.txt"\nseen = 1\n[goals]\n"Pokégear" = "Pokégear"\n'
    (tmp_path / "s.toml").write_text(text, encoding=encoding, newline="\r\n")
    assert odds(tmp_path / "s.toml").answer.exact.as_integer_ratio() == (1, 10)


def test_a_request_from_a_stranger_opens_no_file_through_a_study():
    text = write_study(str(EXAMPLES / "hunter.txt"), {}, {})
    (found,) = deckodds.batch([{"command": "deck", "deck": text}])
    assert isinstance(found, InputError)


def test_what_is_written_reads_back():
    text = write_study("4 A\n56 B", {"game": "magic", "turn": 2, "given": None}, {"two": "2 A"})
    assert odds(text).answer == odds("4 A", "2 A", game="magic", turn=2).answer


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('format = 2\ndeck = "4 A"', "upgrade"),
        ('deck = "4 A"\nseen = 1', "format = 1"),
        ("format = 1\nseen = 1", "no deck"),
        ('format = 1\ndeck = "4 A"\ntrun = 3', 'closest match: "turn"'),
        ('format = 1\ndeck = "4 A"\nsize = "60"', "size must be int"),
        ('format = 1\ndeck = "4 A"\n[goals]\nx = "A"\nsize = 60', "above the first"),
        ('format = 1\ndeck = "4 A"\n[goals]\nx = "y"\ny = "A or x"', "x > y > x"),
        ('format = 1\ndeck = "4 A"\n[goals]\nx = "A and Z"\ny = "x"', '"Z"'),
        ('format = 1\ndeck = "4 A"\n[goals\n', "not valid TOML"),
    ],
)
def test_a_faulty_study(text, says):
    with pytest.raises(InputError, match=says):
        odds(text)


def test_named_goals_cannot_multiply_without_end():
    goals = {"g0": "A"} | {f"g{n}": f"g{n - 1} and not g{n - 1}" for n in range(1, 40)}
    with pytest.raises(LimitError):
        odds(write_study("4 A", {}, goals), "g39")


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.name)
def test_each_goal_of_an_example_is_sometimes_met(path):
    result = odds(path, simulate=60, seed=1, budget=0.005)
    expected = "simulated player", "left out"
    assert [text for text in result.warnings if not any(words in text for words in expected)] == []
    assert all(0 < number.value < 1 for number in (result.answer, *result.figures.values()))


def test_no_before_a_named_goal_is_its_failure(study):
    fixed = {"mulligan": "none", "turn": 2}
    assert odds(study, "no pair", **fixed).answer == odds(study, "at most 1 piece", **fixed).answer


def test_a_setting_written_below_the_goals_is_not_dropped():
    with pytest.raises(InputError, match="name of a setting"):
        odds(FORMAT_1.replace('"on time"', "given"), "pair")


def test_a_flag_turns_off_a_studys_switch(run):
    text = 'format = 1\ndeck = "1 A"\ngame = "magic"\nturn = 1\nsecond = true'
    assert deckodds.odds(text, "A").answer.exact == Fraction(8, 60)
    assert deckodds.odds(text, "A", second=False).answer.exact == Fraction(7, 60)
    [batched] = deckodds.batch([{"command": "odds", "deck": text, "goal": "A", "second": False}])
    assert batched.answer.exact == Fraction(7, 60)
    assert run("odds", text, "A", "--no-second", "--json").json["answer"]["exact"] == "7/60"
    assert "exclude each other" in run("odds", text, "A", "--no-second", "--second").err
