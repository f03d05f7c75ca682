"""No number, in any place of any command, gives a traceback."""

import random
import re
import shlex

import pytest

from deckodds.commands import registry
from deckodds.commands.command import option_name

HUNTER = '"2 (1) A, 2 (2) B, 4 (1) Dig" --game hearthstone'
# Quick questions that reach each part of a command. Any other command is asked its first example.
QUESTIONS = {
    "curve": ['"4 (1) A, 4 (2) B" --game vs --costs 1-2'],
    "damage": [
        '4 --minions 1,2s --hero 3 --armor 1 --friendly 2 --me 5 --want "m1 and hero"',
        "--minions 2 --hero 3 --want hero --chance 90%",
    ],
    "deck": ['"2 (1) A, 2 B" --size 9 --leave-out "1 A"'],
    "event": ["--wins 2 --losses 2 --win-rate 55% --entry 15 --prizes 5,10,25"],
    "ladder": [
        "--system hearthstone --win-rate 60% --start 'diamond 2' --within 9 --minutes 8",
        "--system hearthstone-2014 --win-rate 50% --per-game",
    ],
    "mana": ["--cost 1W --lands 25 --sources 9", '"9 Plains, 9 Island" --size 40 --cost 1W'],
    "mulligan": [f'{HUNTER} "1 A" --turn 2 --opening "1 A, 2 other"'],
    "odds": [
        '"20 land, 4 A" "2 land and A by turn 1" --game magic --turn 2 --mulligan "keep if 2 land"',
        '"4 A, 2 B" "1-2 A" --size 20 --seen 3-4 --given "1 B" --swap "1 A=B" --formula',
        '"4 A" "2 A" --size 20 --hand "1 A" --gone "2 other" --on-top "1 other" --draws 1-3',
        f'{HUNTER} A --turn 1 --effect "Dig: cost 1, draw 2"',
    ],
    "opponent": [f'{HUNTER} A --turn 3 --tossed 1 --keeps A=80% --played "1 other by turn 2"'],
    "packs collect": [
        "--rates c=90%,r=10% --pack-size 1 --set 2,1 --dust 1,2 --craft 3,4 --owned c=1x1",
        "--rates c=90%,r=10% --pack-size 1 --set 2,1 --pity r=5 --since-hit r=1 --simulate 40",
    ],
    "packs open": ["--preset simple --packs 40"],
    "packs value": ["--rates c=80%,r=20% --dust 5,20 --packs 2"],
    "packs wait": ["--hit-rate 5% --pity 9 --since-hit 3 --soft-pity 8=50%"],
    "swiss": [
        "--players 8 --top 2 --win-rate 55% --record 1-0 --draw-rate 5% --simulate 40",
        "--need 6-3 --win-rate 55%",
    ],
    "tune": ['"9 A" "2 A" --size 20 --seen 4 --vary A=2-5 --chance 20%'],
    "report": ['"4 A, 4 B" --game yugioh'],
}
ODD = ["-1", "0", "1", "0.5", "1e-320", "1e308", "nan", "inf", str(2**63), "9" * 29, "9" * 400]
NUMBER = re.compile(r"(?<![a-z-])[0-9]+|(?<=[0-9]-)[0-9]+")
TRIES = 30


def changed(name, question):
    """The question with each of its numbers, and each numeric flag, given each odd value."""
    words = shlex.split(question)
    for at, word in enumerate(words):
        for number in NUMBER.finditer(word):
            for odd in ODD:
                odd_word = word[: number.start()] + odd + word[number.end() :]
                yield [*words[:at], odd_word, *words[at + 1 :]]
    for field, flag in registry.command(name).flags:
        if flag.kind in (int, float) and field.kw_only and option_name(field.name) not in words:
            for odd in ODD:
                yield [*words, option_name(field.name), odd]


def questions(name):
    first = registry.command(name).examples[0].removeprefix(f"deckodds {name}")
    return QUESTIONS.get(name, [first])


@pytest.mark.parametrize("name", [n for n in registry.NAMES if not registry.command(n).local])
def test_an_odd_number_gets_an_answer_or_a_message(run, name):
    every = []
    for question in questions(name):
        assert run(*name.split(), *shlex.split(question)).code == 0, question
        every += changed(name, question)
    for words in random.Random(name).sample(every, min(TRIES, len(every))):
        ran = run(*name.split(), *words)
        assert ran.code == 0 or (ran.code in (2, 3) and ran.err.startswith("error: ")), words


@pytest.mark.parametrize("stars", [-1, -2, 99])
def test_stars_that_do_not_fit_the_rank_are_refused(run, stars):
    ran = run("ladder", "--system", "hearthstone", "--win-rate", "55%", "--stars", stars)
    assert ran.code == 2
    assert "--stars" in ran.err
