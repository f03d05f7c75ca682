"""Input past a limit exits 3, in a process that the system would stop if it went to work on it."""

import base64
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

resource = pytest.importorskip("resource", reason="only POSIX can cap a process")

SECONDS, MEMORY = 5, 2**30
HUGE = "9" * 29
BILLIONS = b"\x80\xd0\xac\xf3\x0e"
ODDS = 'odds "4 A, 4 B" '
LADDER = "ladder --system hearthstone --win-rate "
NAMES = [f"c{n}" for n in range(2001)]


def code(cards):
    """A Hearthstone deck code: its header, one hero, and these bytes."""
    return base64.b64encode(b"\0\1\2\1\7" + cards).decode()


FILES = {
    "large.txt": "1 Card\n" * 150_000,
    "wordy.txt": "1 " + "a " * 100_000,
    "long.txt": "note\n" * 30_001,
    "kinds.txt": "".join(f"1 c{n}\n" for n in range(2001)),
    "count.csv": f"count,name\n{HUGE},A\n",
    "count.dek": f'<Deck><Cards Quantity="{HUGE}" Name="A"/></Deck>',
    "many.ydk": "#main\n" + "89631139\n" * 10_001,
    "doubling.toml": 'format = 1\ndeck = "4 A"\n[goals]\ng0 = "A"\n'
    + "".join(f'g{n + 1} = "g{n} and not g{n}"\n' for n in range(60)),
    "ladder.toml": 'format = 1\nname = "Long"\ntop = "Top"\n[[leagues]]\nname = "Rank"\n'
    "ranks = [1000000000, 1]\nstars = 3\n",
}
PAST_A_LIMIT = {
    "a list's bytes": ("deck large.txt", "1,000,000 bytes"),
    "a list's lines": ("deck long.txt", "30,000 lines"),
    "a count": ('odds "10001 A" A', "10,000"),
    "a count in a table": ("deck count.csv", "10,000"),
    "a count in XML": ("deck count.dek", "10,000"),
    "passcodes": ("deck many.ydk", "10,000"),
    "a count's digits": (f'odds "{"9" * 5000} A" A', "digits"),
    "a flag's digits": (ODDS + f"A --size {'9' * 5000}", "digits"),
    "a size": (ODDS + f"A --size {HUGE}", "10,000"),
    "a code's kinds": (f"deck {code(BILLIONS)}", "claims 4,000,000,000"),
    "a code's copies": ("deck " + code(b"\0\0\1\5" + BILLIONS), "claims 4,000,000,000"),
    "a range": (ODDS + f"A --seen 1-{HUGE}", "rows"),
    "brackets": (ODDS + f'"{"(" * 50_000}A"', "nested"),
    "negations": (ODDS + f'"{"not " * 5000}A"', "nested"),
    "roles in roles": (ODDS + f'"{"separate(" * 5000}A"', "nested"),
    "a goal's bytes": (ODDS + f'"{"A or " * 20_001}A"', "100,000 bytes"),
    "goals that double": ("odds doubling.toml g60", "too long"),
    "kinds of card": (f'odds kinds.txt "{" and ".join(NAMES)}"', "2,000 kinds"),
    "overlapping roles": (
        f'odds kinds.txt "separate({", ".join(f"c0 + c{n}" for n in range(1, 60))})"',
        "5,000 ways",
    ),
    "a closed form": ('odds "300 A" A --size 600 --seen 7 --formula', "degree"),
    "an effect's parts": (ODDS + f'A --effect "B: {"draw 1, " * 5000}draw 1"', "40 parts"),
    "an endless chain": (
        'odds "1 A, 9000 B" A --size 10000 --seen 7 --effect "B: draw 1" --exact',
        "too deep",
    ),
    "trials": (ODDS + "A --simulate 100000001", "100,000,000"),
    "trials with effects": (ODDS + 'A --effect "B: draw 1" --simulate 1000001', "1,000,000"),
    "the budget": (
        f'odds kinds.txt "20 different ({" + ".join(NAMES[:1000])})"'
        " --game magic --turn 30 --mulligan best --exact --budget 0.01",
        "budget",
    ),
    "a mana cost": (f"mana --cost {HUGE}W", "100 mana"),
    "cards seen by an opponent": ('opponent "4 A" A --size 9000 --seen 501', "500"),
    "hits": ("damage 1001 --minions 5 --hero 30", "1,000 hits"),
    "hits from Spell Damage": (f"damage 3 --minions 5 --spell-damage {HUGE}", "1,000 hits"),
    "an exponent in a rate": (LADDER + "1e-999999999", "exponent"),
    "a rate's digits": (LADDER + "0." + "5" * 5000, "characters"),
    "games": (LADDER + f"55% --within {HUGE}", "1,000,000"),
    "stars": ("ladder --system ladder.toml --win-rate 55%", "10,000"),
    "an event": (f"event --wins {HUGE} --losses 3 --win-rate 55%", "100"),
    "packs valued": (f"packs value --preset simple --packs {HUGE}", "10,000"),
    "packs opened": (f"packs open --preset simple --packs {HUGE}", "10,000,000"),
    "a wait": ("packs wait --hit-rate 1/1000000000000", "100,000"),
    "a set": (f"packs collect --rates a=100% --set {HUGE}", "1,000"),
    "copies to try": (f'tune "4 A" A --size 40 --seen 5 --vary A=0-{HUGE}', "10,000"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def capped(line, tmp_path):
    words = shlex.split(line)
    for name in FILES.keys() & set(words):
        Path(tmp_path, name).write_text(FILES[name], encoding="utf-8")
    return subprocess.run(
        [sys.executable, "-m", "deckodds", *words],
        cwd=tmp_path,
        # NumPy would reserve address space for every core.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(("line", "says"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_past_a_limit(line, says, tmp_path):
    ran = capped(line, tmp_path)
    assert (ran.returncode, ran.stdout) == (3, ""), ran.stderr
    assert says in ran.stderr


def test_the_longest_names_are_compared_within_the_caps(tmp_path):
    ran = capped(f'odds wordy.txt "{"a " * 40_000}b"', tmp_path)
    assert ran.returncode == 2
    assert "no card or tag" in ran.stderr
