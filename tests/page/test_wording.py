"""The page's Python side, which needs no browser."""

import ast
import re
import shlex
from pathlib import Path

import pytest

import deckodds
from deckodds.page import answers, studies
from deckodds.page.fields import command_line
from deckodds.page.wording import sentence
from deckodds.server.page import vega_script

DECK = "4 Timber Wolf, 4 No Mercy, 4 Thalia, the Guard, 4 Land Grant, 4 Other Side, 20 Forest"


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        (
            {"goal": "separate(wolf + mercy, thalia)"},
            {"goal": 'separate(Timber Wolf + "No Mercy", "Thalia, the Guard")'},
        ),
        ({"goal": "land", "tag": "land=forests"}, {"goal": "land", "tag": "land=Forest"}),
        ({"goal": "wolf", "tag": "wolf=grant"}, {"goal": "wolf", "tag": "wolf=Land Grant"}),
        ({"goal": "wolf", "tag": "timber wolf=grant"}, {"goal": "wolf"}),
        ({"goal": "wolf", "hand": "2 other, 2 thalia"}, {"hand": '2 other, 2 "Thalia, the Guard"'}),
        ({"goal": "wolf", "swap": "1 grant=wolf"}, {"swap": "1 Land Grant=Timber Wolf"}),
        ({"goal": "wolf", "versus": "3 Wolf, 37 Forest"}, {"goal": "Wolf"}),
    ],
)
def test_names_are_saved_in_full_and_mean_the_same(typed, saved):
    reply = answers.answer("odds", {"deck": DECK, **typed})
    assert {name: reply["fields"][name] for name in saved} == saved
    assert deckodds.odds(**reply["fields"]).answer == deckodds.odds(DECK, **typed).answer


def messages():
    """Every text in the library that names a flag or a command, with 7 for what it fills in."""
    root = Path(deckodds.__file__).parent
    for folder in ("cards", "commands", "core", "decks", "draws", "game", "language", "packs"):
        for path in (root / folder).rglob("*.py"):
            if path.name in ("request.py", "batch.py", "json.py"):
                continue
            for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("Error"):
                    yield from map(filled_in, call.args)


def filled_in(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(filled_in(part) for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else "7"


def test_no_error_reaches_the_page_with_a_flag_or_a_command():
    for_a_terminal = re.compile(r"--[a-z]|`\w|deckodds (cards|deck|games|odds)")
    found = [text for text in messages() if for_a_terminal.search(text)]
    assert len(found) > 100
    assert [text for text in map(sentence, found) if for_a_terminal.search(text)] == []


@pytest.mark.parametrize(
    ("command", "fields", "says"),
    [
        ("damage", {"hits": "-1", "hero": "30"}, "The number of hits must be a whole number"),
        ("swiss", {"players": "8", "top": "16"}, "The size of the cut, 16, is more than the 8"),
        ("swiss", {"players": "32", "record": "3"}, '"3" is not a record.'),
        ("match", {"best_of": "3", "win_rate": "half"}, "The win rate must be a per cent"),
        ("packs collect", {"preset": "hearthstone", "copies": "rare=30"}, "wanted, for rare, may"),
    ],
)
def test_a_value_is_not_run_into_the_name_of_its_box(command, fields, says):
    assert says in answers.answer(command, fields)["error"]["message"]


def test_a_name_that_looks_like_a_flag_is_left_alone():
    assert (
        sentence('this deck has no card called "--size"')
        == 'This deck has no card called "--size".'
    )


def test_the_page_never_opens_a_file(tmp_path):
    (path := tmp_path / "deck.txt").write_text("4 Secret\n56 Forest")
    assert "error" in answers.answer("deck", {"deck": str(path)})


def test_a_question_with_no_deck_makes_no_study():
    with pytest.raises(deckodds.InputError, match="needs a deck"):
        studies.packed("games", {})


def test_a_command_line_holds_no_control_keys_and_no_accidental_flag():
    line = command_line("odds", {"deck": "2 -A\x1b[201~\n2 $(B)", "goal": "-A", "second": "true"})
    assert shlex.split(line) == ["deckodds", "odds", "--second", "--", "2 -A?[201~\n2 $(B)", "-A"]


def test_the_chart_script_is_made_once(tmp_path, monkeypatch):
    scripts = iter(["first", "second"])
    monkeypatch.setattr("vl_convert.javascript_bundle", lambda: next(scripts))
    monkeypatch.setenv("DECKODDS_CACHE", str(tmp_path / "cache"))
    assert [vega_script(), vega_script()] == [b"first", b"first"]
    (tmp_path / "file").touch()
    monkeypatch.setenv("DECKODDS_CACHE", str(tmp_path / "file" / "cache"))
    assert vega_script() == b"second"
