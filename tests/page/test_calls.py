import base64
import json
import subprocess
import sys

import pytest

from deckodds.page.calls import call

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
        ("file", '{"name": "a.txt", "content": "é"}', "cannot read a.txt"),
    ],
)
def test_a_bad_call_gets_an_error(route, body, cause):
    assert cause in json.loads(call(route, body))["error"]["message"]


def test_no_web_framework_is_needed():
    script = (
        "import sys\n"
        "sys.modules.update(fastapi=None, starlette=None, uvicorn=None)\n"
        "from deckodds.page.calls import call\n"
        "print(call('answer', sys.argv[1]))"
    )
    body = json.dumps({"command": "odds", "fields": FIELDS})
    assert b"25.00%" in subprocess.check_output([sys.executable, "-c", script, body])
