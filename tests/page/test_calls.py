import base64
import json
import subprocess
import sys

import pytest

from deckodds.page.calls import call
from deckodds.server.progress import Watched

FIELDS = {"deck": "2 Wolf", "size": "8", "goal": "Wolf", "seen": "1"}


def reply(route, **body):
    return json.loads(call(route, json.dumps(body)))


def test_each_route_answers():
    assert "odds" in json.loads(call("start"))["commands"]
    assert reply("cards", fields={"deck": "2 Wolf"})["cards"][0]["copies"] == 2
    assert reply("answer", command="odds", fields=FIELDS)["answer"]["value"] == "25.00%"
    assert 'goal = "Wolf"' in reply("study", command="odds", fields=FIELDS)["text"]
    content = base64.b64encode("2 Séance".encode("utf-16")).decode()
    assert reply("file", name="deck.txt", content=content) == {"text": "2 Séance"}


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("anwser", "", "no route"),
        ("answer", "{", "not valid JSON"),
        ("answer", "[]", "a JSON object"),
        ("answer", '{"fields": {}}', '"command"'),
        ("answer", '{"command": "cards add", "fields": {}}', "not offered"),
        ("cards", "{}", '"fields"'),
        ("cards", '{"fields": {"deck": 3}}', '"deck"'),
        ("file", '{"name": "a.txt", "content": "é"}', "read a.txt"),
        ("card_piece", '{"upload": "../a", "start": "0", "content": ""}', "32 hexadecimal"),
        ("card_piece", json.dumps({"upload": "0" * 32, "start": "9", "content": ""}), "was lost"),
    ],
)
def test_a_bad_call_gets_an_error(route, body, cause):
    assert cause in json.loads(call(route, body))["error"]["message"]


@pytest.mark.parametrize("route", ["look_up", "card_piece", "add_cards"])
def test_a_shared_server_keeps_its_card_data(route):
    assert "whoever runs this server" in json.loads(call(route, "{}", True))["error"]["message"]


def test_a_first_estimate_says_whether_more_work_could_better_it():
    assert reply("estimate", command="odds", fields=FIELDS)["rough"] is False
    effects = "\n".join(f"{name}: look 4, take 1, bottom rest" for name in "CDE")
    slow = {"deck": "4 A, 4 B, 4 C, 4 D, 4 E", "game": "yugioh", "turn": "4", "effect": effects}
    slow["goal"] = "2 A and 2 B"
    assert reply("estimate", command="odds", fields=slow)["rough"]
    assert not reply("estimate", command="odds", fields=slow | {"budget": "0.01"})["rough"]


def test_no_web_framework_is_needed():
    script = (
        "import sys\n"
        "sys.modules.update(fastapi=None, starlette=None, uvicorn=None)\n"
        "from deckodds.page.calls import call\n"
        "print(call('answer', sys.argv[1]))"
    )
    body = json.dumps({"command": "odds", "fields": FIELDS})
    assert b"25.00%" in subprocess.check_output([sys.executable, "-c", script, body])


def test_a_long_answer_reports_its_progress_while_it_is_watched():
    watched = Watched()
    body = json.dumps({"command": "odds", "fields": FIELDS | {"simulate": "1000"}})
    with watched.call("mine") as reporter:
        assert watched.progress("mine") == {}
        call("answer", body, progress=reporter)
        assert watched.progress("mine") == {"done": 1000, "total": 1000}
        assert watched.progress("another") == {}
    assert watched.progress("mine") == {}
