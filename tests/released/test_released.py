"""What a release offered or stored must work in every later one. Additions pass."""

import json
import pickle
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import deckodds
from deckodds.page.calls import call
from deckodds.report.chart import chart_spec
from deckodds.report.data import as_json
from deckodds.report.text import as_text
from deckodds.server.app import create_app
from released import record

RELEASE = Path(__file__).with_name("c465c6b")


def recorded(name):
    return json.loads((RELEASE / name).read_text())


def lost(then, now):
    return [(key, item) for key in then for item in then[key] if item not in now.get(key, ())]


def test_python_names_and_arguments():
    now = record.python_names()
    assert set(recorded("python.json")) <= set(now)
    assert lost(recorded("python.json"), now) == []


def test_flags():
    assert lost(recorded("flags.json"), record.flags()) == []


def test_routes_and_their_fields():
    now = record.routes(create_app().openapi())
    assert set(recorded("routes.json")) <= set(now)
    assert lost(recorded("routes.json"), now) == []


@pytest.mark.parametrize("question", recorded("answers.json"))
def test_answers_from_stored_files_and_the_card_index(question, tmp_path, monkeypatch):
    # A copy, since opening the index may migrate it.
    shutil.copytree(RELEASE / "cache", tmp_path / "cache")
    monkeypatch.setenv("DECKODDS_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(RELEASE)
    assert set(recorded("answers.json")[question]) - set(record.answer(question)) == set()


def test_a_link_asks_the_same_question():
    # tests/page/test_links.py opens it in a browser.
    _, *parts, (_, view) = parse_qsl((RELEASE / "link.txt").read_text().strip())
    fields = {name: "\n".join(text for key, text in parts if key == name) for name, _ in parts}
    reply = json.loads(call("answer", json.dumps({"command": view, "fields": fields})))
    assert "312734476/625939197" in reply["csv"]
    assert "36256745918/71317677145" in reply["csv"]


def test_pickles_open_whole():
    stored = pickle.loads((RELEASE / "stored.pickle").read_bytes())
    result = stored["exact"]
    # 1 - 2 C(28,10)/C(30,10) + C(26,10)/C(30,10)
    chance = Fraction(554, 1827)
    assert result.answer.exact == result.tables["by_seen"][1]["chance"].exact == chance
    assert result.notes["formula"].text in as_text(result)
    assert json.loads(as_json(result))["assumptions"]
    assert chart_spec(result)["data"]["values"][-1]["y"] == pytest.approx(chance)
    assert json.loads(as_json(stored["simulated"]))["answer"]["trials"] == 1000
    assert pickle.loads(pickle.dumps(stored["deck"])) == stored["deck"]
    assert deckodds.odds(stored["deck"], "Alpha and Beta", seen=10).answer.exact == chance
    assert stored["distribution"].mean() == Fraction(3, 4)
    assert (stored["error"].kind, stored["error"].span) == ("input", (10, 13))


def test_functions_stay_functions_once_folders_of_their_names_are_imported():
    script = (
        "import inspect, deckodds.damage, deckodds.ladder, deckodds.cards\n"
        "from deckodds import damage, ladder, cards\n"
        "assert all(map(inspect.isfunction, (damage, ladder, cards)))\n"
        "deckodds.damage(1, minions=1), deckodds.cards()\n"
        "assert (deckodds.damage, deckodds.ladder, deckodds.cards) == (damage, ladder, cards)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
