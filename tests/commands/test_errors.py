"""Bad input exits 2, with the cause on standard error."""

import shlex

import pytest

TWO = '"2 Buzzard, 2 Unleash" '
BAD = [
    (TWO + "Buzard --size 30", ["Buzard", 'closest match: "Buzzard"']),
    ("examples/hunter.txt Trap", ["Explosive Trap", "Freezing Trap"]),
    ('"20 A, 20 B" A --size 30', ["40", "30"]),
    ('"2 A" A --size 30 --seen 31', ["31", "30"]),
    ('"2 A" A --game hearthstone --turn 28', ["31", "turn 27"]),
    ('"2 A" A --size 30 --given "3 A" --seen 5', ["--given", "cannot happen"]),
    ("no-such-file.txt A", ["no-such-file.txt"]),
    ("examples A", ["cannot read examples"]),
    ('"" A', ["no cards"]),
    ('"2 A, 3" A', ["count and a name"]),
    ('"2 A" ""', ["empty"]),
    ('"2 A" "A and"', ["ends too early"]),
    ('"2 A" "A and or A"', ['"or" cannot stand here']),
    ('"2 A" "(A or A"', ["never closed"]),
    ('"2 A" "A)"', ['")" cannot stand here']),
    ('"2 A" \'"A\'', ["quote is never closed"]),
    ('"2 A" "A, A"', ['"and" or "or"']),
    ('"2 A" "2 (A or A)"', ["join cards with +"]),
    ('"2 A" "4 to 2 A"', ["2 to 4"]),
    ('"2 A" "separate(no A, A)"', ["plain count"]),
    ('"2 A" "(A and A) in deck"', ["one count"]),
    ('"2 A" "A in prizes" --game magic', ["no prize cards"]),
    ('"2 A" "cost:x"', ["cost:2"]),
    ('"2 A" "type:minion"', ['type is not known for "A"']),
    ('"2 A" 559', ["in quotes"]),
    ('"2 A" "A by turn x"', ["whole number"]),
    ('"2 A" "A by turn 2" --size 30', ["--game"]),
    ('"2 A" A --turn 2', ["--game"]),
    ('"2 A" A --second', ["--game"]),
    ('"2 A" A --game magik', ['closest match: "magic"']),
    ('"2 A" A --game magic --turn 5-1', ["--turn 1-5"]),
    ('"2 A" A --game magic --turn 1 --seen 7', ["only one"]),
    ('"2 A" A --game magic --tag red', ['"="']),
    ('"2 A" A --game magic --hand "3 A"', ["3 are named", '2 copies of "A"']),
    ('"2 A" A --size 5 --hand "2 other" --gone "2 other"', ["3 other cards"]),
    ('"2 A" A --size 5 --hand A --draws 5', ["4 left"]),
    ('"2 A" A --game magic --hand A --turn 2', ["--draws"]),
    ('"2 A" "A by turn 2" --game magic --formula', ["deadline"]),
    ('"2 A" A --game magic --swap "3 A=B"', ["2 copies"]),
    ('"2 A" A --game magic --swap A=B --versus "3 A"', ["only one"]),
    ('"4 Star" Star --game pokemon', ["basic"]),
    ('"2 A" A --json --csv', ["exclude each other"]),
    ('"2 A" A --budget 0', ["--budget"]),
]


@pytest.mark.parametrize(("line", "says"), BAD)
def test_bad_input(run, line, says):
    ran = run("odds", *shlex.split(line))
    assert (ran.code, ran.out) == (2, "")
    assert all(words in ran.err for words in says), ran.err


def test_the_deepest_goal_allowed_is_answered(run):
    goal = "A"
    for level in range(100):
        goal = f"({goal}) by turn 1 {'and' if level % 2 else 'or'} {'BA'[level % 2]} > {level % 3}"
    assert run("odds", "4 A, 4 B", goal, "--game", "magic", "--turn", "2").code == 0


def test_the_caret_stands_under_the_mistake(run):
    assert run("odds", "examples/hunter.txt", "Unleash and Buzard by turn 5").err == (
        'error: this deck has no card or tag called "Buzard"\n'
        "  goal: Unleash and Buzard by turn 5\n"
        "                    ^^^^^^\n"
        '  closest match: "Starving Buzzard"\n'
    )


def test_a_file_that_is_not_text(run, tmp_path):
    (tmp_path / "deck.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01")
    ran = run("deck", tmp_path / "deck.png")
    assert ran.code == 2
    assert "not a text file" in ran.err


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("damage 3 --minions 1 --minions=2 --hero 30", "--minions is given 2 times"),
        ("packs value --preset simple --dust common=0 --dust rare=0", "--dust is given 2 times"),
        ("odds 2xA A --game magic --hand A --hand other", "--hand is given 2 times"),
        ("odds 2xA A --given A --given A", "--given is given 2 times"),
        ("packs wait --hit-rate 1% --soft-pity 2=9% --soft-pity 3=9%", "--soft-pity is given"),
        ("packs collect --preset simple --protection a --protection b", "--protection is given"),
        ("event --wins 3 --losses 1 --win-rate 55% --prizes 100,500,1,000", "not 1,000"),
        ("packs value --preset simple --dust 5,20,1,000", "not 1,000"),
    ],
)
def test_nothing_in_a_list_is_silently_dropped_or_split(run, line, says):
    ran = run(*line.split())
    assert ran.code == 2
    assert says in ran.err
