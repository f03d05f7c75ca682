"""The game files, against the games' published rules."""

from pathlib import Path

import pytest

import deckodds
from deckodds.rules import loader
from deckodds.rules.game import Game, load_game

# Cards shuffled, then cards seen by turns 0, 1 and 3 going first and going second.
RULES = {
    "hearthstone": (30, (3, 4, 6), (4, 5, 7)),
    "vs": (60, (4, 6, 10), (4, 6, 10)),
    "magic": (60, (7, 7, 9), (7, 8, 10)),
    "magic-vancouver": (60, (7, 7, 9), (7, 8, 10)),
    "magic-paris": (60, (7, 7, 9), (7, 8, 10)),
    "commander": (99, (7, 8, 10), (7, 8, 10)),
    "yugioh": (40, (5, 5, 7), (5, 6, 8)),
    "pokemon": (60, (7, 8, 10), (7, 8, 10)),
    "pocket": (20, (5, 6, 8), (5, 6, 8)),
    "lorcana": (60, (7, 7, 9), (7, 8, 10)),
    "onepiece": (50, (5, 5, 7), (5, 6, 8)),
    "riftbound": (39, (4, 5, 7), (4, 5, 7)),
    "swu": (50, (6, 6, 10), (6, 6, 10)),
    "digimon": (50, (5, 5, 7), (5, 6, 8)),
    "netrunner": (45, (5, 6, 8), (5, 5, 5)),
    "snap": (12, (3, 4, 6), (3, 4, 6)),
}
OWN = 'format = 1\nname = "Shadowverse"\ndeck_size = 40\nopening_hand = 3\n'


def test_games_lists_them_all():
    assert {row["game"] for row in deckodds.games().tables["games"]} == set(RULES)


@pytest.mark.parametrize("name", RULES)
def test_cards_seen(name):
    size, *seats = RULES[name]
    for second, seen in zip((False, True), seats, strict=True):
        result = deckodds.odds("4 basic", "basic", game=name, second=second)
        assert tuple(result.tables["by_turn"][turn]["seen"] for turn in (0, 1, 3)) == seen
        assert (result.assumptions[0].value, result.warnings) == (size, ())


@pytest.mark.parametrize("name", RULES)
def test_a_shipped_file_passes_the_checks_on_users_files(name):
    path = Path(loader.__file__).parent / "games" / f"{name}.toml"
    assert load_game(path) == load_game(name)
    assert load_game(name).sources


def test_the_manual_marks_every_unconfirmed_rule_and_explains_every_setting():
    manual = (Path(__file__).parents[2] / "docs" / "games.md").read_text(encoding="utf-8")
    assert all(row["rule"] in manual for row in deckodds.games().tables["unconfirmed"])
    assert [name for name in Game.__dataclass_fields__ if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_own_game(tmp_path, run, encoding):
    path = tmp_path / "mine.toml"
    path.write_text(OWN + "first_turn_draws_second = 2", encoding=encoding, newline="\r\n")
    data = run("odds", "3 A", "A", "--game", path, "--turn", 2, "--second", "--json").json
    assert data["tables"]["by_turn"][0]["seen"] == 6


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (OWN + "draw_per_turn = 2", 'closest match: "draws_per_turn"'),
        (OWN + 'draws_per_turn = "2"', "draws_per_turn"),
        (OWN + "prizes = -1", "prizes must lie between"),
        (OWN + "prizes = 38", "cannot deal 41"),
        (OWN + 'mulligan = "oslo"', "london"),
        (OWN + "free_mulligans = 1", "needs a"),
        (OWN.replace("opening_hand = 3", ""), "opening_hand"),
        (OWN.replace("format = 1", "format = 2"), "upgrade"),
        (OWN.replace("format = 1", ""), "format = 1"),
        (OWN + "turns", "line 5"),
    ],
)
def test_a_faulty_game_file(tmp_path, run, text, says):
    (tmp_path / "mine.toml").write_text(text + "\n")
    ran = run("odds", "3 A", "A", "--game", tmp_path / "mine.toml")
    assert ran.code == 2
    assert says in ran.err
    assert "mine.toml" in ran.err


@pytest.mark.parametrize(
    ("called", "name"),
    [
        ("mtg", "magic"),
        ("EDH", "commander"),
        ("hs", "hearthstone"),
        ("ygo", "yugioh"),
        ("Yu-Gi-Oh!", "yugioh"),
        ("ptcg", "pokemon"),
        ("Star Wars: Unlimited", "swu"),
    ],
)
def test_a_game_answers_to_what_players_call_it(called, name):
    assumed = deckodds.deck("4 A", game=called).assumptions
    assert [each.value for each in assumed if each.key == "game"] == [name]
