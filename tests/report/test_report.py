"""Each output format, and that users' text stays text in it."""

import csv
import io
import os
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest

import deckodds
from deckodds.cli.main import program
from deckodds.commands import registry
from deckodds.core.number import exactly
from deckodds.core.result import Column, Result, Table
from deckodds.report.data import number_data
from deckodds.report.text import plain, result_lines

KEY = ("odds", "4 Key", "Key", "--game", "vs", "--turn", "0-1")
OPENING = 1 - Fraction(comb(56, 4), comb(60, 4))


def test_the_answer_leads_then_warnings_then_a_few_assumptions(run):
    ask = ("odds", "4 Key", "Key", "--game", "vs", "--size", 61 + 60, "--turn", 1)
    every = [each["text"] for each in run(*ask, "--json").json["assumptions"]]
    for form in ((), ("--markdown",)):
        out = run(*ask, *form).out
        places = [out.index(text) for text in ("Chance", "Warning", "No mulligan", "By turn")]
        assert places == sorted(places)
        assert 3 <= sum(text in out for text in every) <= 5 < len(every)
        assert all(text in run(*ask, *form, "--details").out for text in every)


def test_a_sentence_wraps_under_itself_and_a_folded_column_waits_for_details():
    columns = Column("topic", "Topic"), Column("text", "Text"), Column("command", "Command")
    table = Table.of("T", columns, [("Lands", "word " * 11 + "end", "deckodds")])
    result = Result("R", exactly(1), tables={"t": replace(table, folded=("command",))})
    assert plain(result_lines(result, 45)).splitlines()[-2:] == [
        "  Lands  word word word word word word word",
        "         word word word word end",
    ]
    assert "deckodds" in plain(result_lines(result, details=True))


def test_json(run):
    data = run(*KEY, "--json").json
    assert data["format"] == 1
    assert data["tables"]["by_turn"][0] == {
        "turn": 0,
        "seen": 4,
        "chance": {
            "value": float(OPENING),
            "exact": str(OPENING),
            "method": "exact",
            "quantity": "chance",
            "unit": None,
            "bound": None,
        },
    }
    assert data["answer"] == data["tables"]["by_turn"][1]["chance"]
    assert data["assumptions"][0]["key"] == "deck_size"
    assert data["assumptions"][0]["value"] == 60


def test_csv(run):
    first = next(csv.DictReader(io.StringIO(run(*KEY, "--csv").out)))
    assert first == {
        "turn": "0",
        "seen": "4",
        "chance": repr(float(OPENING)),
        "chance_exact": str(OPENING),
        "chance_method": "exact",
    }


def test_markdown(run):
    assert f"| 0 | 4 | 24.68% | {OPENING} | 1 in 4.05 |" in run(*KEY, "--markdown").out


def test_piped_text_is_plain(run):
    out = run(*KEY).out
    assert out.isascii()
    assert "\x1b" not in out
    assert ["0", "4", "24.68%", str(OPENING), "1", "in", "4.05", "#####"] in [
        line.split() for line in out.splitlines()
    ]


def test_names_stay_text(run, monkeypatch):
    deck = "1 =SUM(A1), 1 [bold]x|y<b>, 1 \x1b[2Jwipe"
    assert "'=SUM(A1)" in run("deck", deck, "--csv").out
    assert r"\[bold\]x\|y\<b\>" in run("deck", deck, "--markdown").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = run("deck", deck).out
    assert "[bold]x|y<b>" in shown
    assert "\x1b[2J" not in shown


def test_a_chance_that_is_neither_never_shows_as_0_or_100():
    tiny = Fraction(1, 10**5000)
    assert (str(exactly(tiny)), str(exactly(1 - tiny))) == ("<0.01%", ">99.99%")
    assert 0 < exactly(tiny).value < exactly(1 - tiny).value < 1
    assert number_data(exactly(tiny))["exact"] == "1/1" + "0" * 5000


@pytest.mark.parametrize("name", registry.NAMES)
def test_the_command_line_and_python_follow_the_registry(name, run):
    found = program
    for word in name.split():
        found = found.get_command(None, word)
    flags = {field.name for field, _ in registry.command(name).flags}
    assert {each.name for each in found.params if not getattr(each, "hidden", False)} - {
        "json",
        "csv",
        "markdown",
        "plot",
        "details",
    } == flags
    assert name.replace(" ", "_") in deckodds.__all__
    assert set(getattr(deckodds, name.replace(" ", "_")).__signature__.parameters) == flags
    assert "Examples" in run(*name.split(), "--help").out


def test_version(run):
    assert run("--version").out == f"deckodds {deckodds.__version__}\n"


def test_a_file_keeps_names_that_the_locale_cannot_show(tmp_path):
    (tmp_path / "deck.txt").write_text("4 Пират\n2 Éclair", encoding="utf-8")
    command = [sys.executable, "-m", "deckodds", "deck", tmp_path / "deck.txt", "--csv"]
    written = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "4,Пират" in written.decode()
