"""Records what the installed deckodds offers and answers, through its public faces only.

To pin a release, make a folder beside this file with questions.txt and the files that it names,
and run `python tests/released/record.py FOLDER` with that release's Python. Never record a folder
again: a figure in it may be edited only where it is shown to be wrong.
"""

import contextlib
import inspect
import io
import json
import os
import pickle
import re
import shlex
import subprocess
import sys
from pathlib import Path

import httpx

import deckodds
from deckodds.cli.main import main

COMMANDS = [name.replace("_", " ") for name in deckodds.__all__ if name.islower()]
NOT_COMMANDS = ("load deck", "parse deck")


def command_line(*words):
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.suppress(SystemExit):
        main(words)
    return printed.getvalue()


def python_names():
    """A class's attributes, or a function's arguments: those with a position have its number."""
    found = {}
    for name in deckodds.__all__:
        thing = getattr(deckodds, name)
        if not inspect.isclass(thing):
            found[name] = _arguments(thing)
            continue
        attributes = {*dir(thing), *getattr(thing, "__dataclass_fields__", ())}
        found[name] = sorted(key for key in attributes - set(dir(Exception)) if key[0] != "_")
    return found


def _arguments(function):
    return [
        argument.name if argument.kind is argument.KEYWORD_ONLY else f"{position}: {argument.name}"
        for position, argument in enumerate(inspect.signature(function).parameters.values())
    ]


def flags():
    return {
        name: re.findall(r"^  (--[\w-]+)", command_line(*name.split(), "--help"), re.M)
        for name in [*COMMANDS, "serve"]
        if name not in NOT_COMMANDS
    }


def routes(openapi):
    """The fields of each route's request, and of each shape of reply."""
    found = {name: list(s["properties"]) for name, s in openapi["components"]["schemas"].items()}
    for path, methods in openapi["paths"].items():
        body = methods["post"]["requestBody"]["content"]["application/json"]
        found[path] = list(body["schema"]["properties"])
    return found


def answer(question):
    """The names of an answer's fields, and its exact figures. Wording and estimates may change."""
    result = json.loads(command_line(*shlex.split(question), "--json"))
    found = [*result, *(f"answer.{field}" for field in result["answer"])]
    found += [f"notes.{key}" for key in result["notes"]]
    cells = {"answer": result["answer"]}
    cells |= {f"figures.{key}": cell for key, cell in result["figures"].items()}
    for name, rows in result["tables"].items():
        if rows:
            cells |= {f"tables.{name}[0].{key}": cell for key, cell in rows[0].items()}
    for key, cell in cells.items():
        found.append(key)
        if isinstance(cell, dict) and cell["exact"] and not cell["bound"]:
            found.append(f"{key} = {cell['exact']}")
    return list(dict.fromkeys(found))


def _served_openapi():
    command = [sys.executable, "-m", "deckodds", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            return httpx.get(f"{address}/openapi.json", trust_env=False).json()
        finally:
            server.terminate()


def _write(name, lists):
    lines = [f"{json.dumps(key)}: {json.dumps(items)}" for key, items in lists.items()]
    Path(name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def record(folder):
    os.chdir(folder)
    os.environ["DECKODDS_CACHE"] = os.path.abspath("cache")
    _write("python.json", python_names())
    _write("flags.json", flags())
    _write("routes.json", routes(_served_openapi()))
    questions = Path("questions.txt").read_text(encoding="utf-8").splitlines()
    _write("answers.json", {question: answer(question) for question in questions})
    deck = deckodds.parse_deck("2 (1) Alpha, 2 Beta", size=30)
    stored = {
        "exact": deckodds.odds(deck, "Alpha and Beta", seen="9-10", formula=True),
        "simulated": deckodds.odds(deck, "Alpha", seen=10, simulate=1000, seed=1),
        "deck": deck,
        "distribution": deckodds.Distribution({0: 1, 1: 3}),
    }
    try:
        deckodds.odds(deck, "Alpha and Bta", seen=10)
    except deckodds.InputError as error:
        stored["error"] = error
    Path("stored.pickle").write_bytes(pickle.dumps(stored))


if __name__ == "__main__":
    record(sys.argv[1])
