import itertools
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import deckodds
from deckodds.commands import batch
from deckodds.commands import json as json_request


def one_of(copies):
    """Its answer is copies/50."""
    return {"command": "odds", "deck": f"{copies} Wolf", "goal": "Wolf", "size": 50, "seen": 1}


def outcomes(text):
    replies = map(json.loads, text.splitlines())
    return [r["error"]["kind"] if "error" in r else Fraction(r["answer"]["exact"]) for r in replies]


BAD = {
    "{": "not valid JSON",
    "[" * 100_000: "not valid JSON",
    "[]": "a JSON object",
    '{"command": "deck", "deck": "2 \\ud800"}': "half of a character",
    "{}": 'needs "command"',
    '{"command": "odd"}': 'closest match: "odds"',
    '{"command": "odds", "goal": "A"}': 'odds needs "deck"',
    '{"command": "deck", "deck": "2 A", "sise": 3}': 'closest match: "size"',
    '{"command": "deck", "deck": "2 A", "size": true}': '"size" must be a whole number, not true',
    '{"command": "deck", "deck": "2 A", "tag": [1]}': '"tag" must be text or a list of texts or',
    '{"command": "odds", "deck": "2 A", "goal": "A", "budget": NaN}': '"budget" must be a number',
}


@pytest.mark.parametrize("line", BAD, ids=lambda line: line[:70])
def test_a_bad_request_says_what_is_wrong(line):
    (error,) = deckodds.batch([line])
    assert isinstance(error, deckodds.InputError)
    assert BAD[line] in str(error)


def test_no_request_opens_a_file(tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("7 Wolf\n7 Bear\n")
    assert deckodds.deck(str(path)).answer.exact == 14
    asked = [{"command": "deck", "deck": deck} for deck in (str(path), path, "-")]
    asked.append({"command": "deck", "deck": "2 A", "game": str(path)})
    assert [type(answer) for answer in deckodds.batch(asked)] == [deckodds.InputError] * 4


def test_a_bug_costs_only_its_own_answer(monkeypatch):
    build = json_request.build_request
    monkeypatch.setattr(
        json_request,
        "build_request",
        lambda name, given, **more: build(name, given) if given else 1 / 0,
    )
    failed, answered = deckodds.batch([{"command": "games"}, one_of(5)])
    assert (failed.kind, answered.answer.exact) == ("internal", Fraction(1, 10))


def test_requests_are_read_as_answers_are_taken(monkeypatch):
    monkeypatch.setattr(batch, "_AHEAD", 5)
    counter = itertools.count(1)
    with ThreadPoolExecutor(2) as executor:
        answers = deckodds.batch(map(one_of, counter), executor)
        first = [result.answer.exact for result in itertools.islice(answers, 10)]
    assert first == [Fraction(n, 50) for n in range(1, 11)]
    assert next(counter) <= 16


def test_on_a_local_dask_cluster():
    from distributed import Client, LocalCluster

    asked = [*map(one_of, range(1, 21)), {"command": "odds"}, one_of(1)]
    local = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        *good, bad, last = deckodds.batch(asked, client.get_executor())
    assert [result.answer.exact for result in good] == [Fraction(n, 50) for n in range(1, 21)]
    assert isinstance(bad, deckodds.InputError)
    assert last == good[0]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_line_gives_an_error_line_and_the_rest_go_on(run, tmp_path, jobs):
    lines = [json.dumps(one_of(n)) for n in range(1, 31)]
    lines[3:3] = ["", "not JSON", "x" * (2 * json_request.REQUEST_BYTES + 9)]
    (tmp_path / "asked").write_text("\n".join(lines))
    ran = run("batch", tmp_path / "asked", "--jobs", jobs)
    expected = [Fraction(n, 50) for n in range(1, 31)]
    assert outcomes(ran.out) == [*expected[:3], "input", "limit", *expected[3:]]
    assert ran.code == 2
    assert "2 of 32" in ran.err
    assert "line 5" in ran.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it_gives_the_same_json_as_the_command(run, tmp_path, encoding):
    line = '{"command": "deck", "deck": "2 Pokégear"}\r\n'
    (tmp_path / "asked").write_bytes((line * 2).encode(encoding))
    assert run("batch", tmp_path / "asked") == (0, run("deck", "2 Pokégear", "--json").out * 2, "")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_pipe_gets_each_answer_before_it_asks_again(jobs):
    command = [sys.executable, "-m", "deckodds", "batch", "--jobs", jobs]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ThreadPoolExecutor(1) as reader, subprocess.Popen(command, **pipes) as process:
        try:
            for copies in (1, 2):
                print(json.dumps(one_of(copies)), file=process.stdin, flush=True)
                line = reader.submit(process.stdout.readline).result(timeout=60)
                assert outcomes(line) == [Fraction(copies, 50)]
        finally:
            process.stdin.close()
    assert process.returncode == 0
