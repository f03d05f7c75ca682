"""The player that judges positions, on decks that are small enough for best play to be known."""

import pytest

from deckodds import odds
from deckodds.core import workers
from deckodds.draws.simulate import rows

MAGIC = {"game": "magic", "turn": 3}
TOWERS = {**MAGIC, "makes": ["Mine=C", "Tower=C"]}
BOTH = "Mine in play and Tower in play"
QUESTIONS = {
    "a search that is paid for in two parts": (
        "4 Mine, 4 Tower, 10 Forest, 8 Map",
        BOTH,
        {**TOWERS, "effect": "Map: cost 1, then cost 2, search land"},
    ),
    "a colour that is kept for the spell that needs it": (
        "8 Mine, 2 Tower, 12 Star, 12 Scrying",
        BOTH,
        {
            **TOWERS,
            "effect": [
                "Star: cost 1, then cost 1, add {G}, draw 1",
                "Scrying: cost {1}{G}, search land",
            ],
        },
    ),
    "lands that make more together": (
        "6 Mine, 6 Tower, 12 Forest",
        "cast {4}",
        {
            **MAGIC,
            "turn": 2,
            "tag": "land=Mine, Tower, Forest",
            "effect": [
                "Mine: when played, makes {C}, or makes {C}{C} if Tower in play",
                "Tower: when played, makes {C}, or makes {C}{C} if Mine in play",
            ],
        },
    ),
    "ramp that waits in play": (
        "24 Forest, 10 Elder",
        "cast {4}",
        {**MAGIC, "effect": "Elder: cost 2, then cost 0, fetch Forest tapped"},
    ),
    "two spells on two turns": (
        "10 Forest, 10 Island, 4 Gate",
        "cast {G} and cast {1}{U}",
        {"game": "magic", "turn": 2, "makes": "Gate=GU", "tapped": "Gate"},
    ),
    "a tapped land's colour": (
        "8 Forest, 8 Island, 8 Wilds",
        "cast {G}{U}{U}",
        {**MAGIC, "effect": "Wilds: when played, fetch Forest + Island tapped"},
    ),
    "mana that is kept for other spells": (
        "10 Island, 10 Cavern, 4 Elf",
        "cast {U}{U}",
        {
            **MAGIC,
            "turn": 2,
            "tag": "land=Island, Cavern",
            "effect": [
                "Cavern: when played, makes {C}, or makes any only for Elf",
                "Elf: cost {U}",
            ],
        },
    ),
    "three colours from three land drops": (
        "4 Forest, 4 Island, 4 Swamp, 8 Gate, 10 Wastes",
        "cast {G}{U}{B}",
        {**MAGIC, "makes": "Gate=GUB", "tapped": "Gate"},
    ),
    "a deadline for a spell that puts cards back": (
        "30 Island, 12 Storm",
        "cast Storm by turn 1 and cast {2}",
        {**MAGIC, "turn": 2, "effect": "Storm: cost 1, draw 2, put back 1"},
    ),
    "a Treasure's colour": (
        "24 Island, 12 Chest",
        "cast {1}{R}",
        {**MAGIC, "turn": 2, "effect": "Chest: cost 1, treasure 1; cost 1, scry 1"},
    ),
    "a search that would need an evolution": (
        "3 Key, 2 Low, 1 Bird, 8 Tutor, 1 Ball",
        "Key",
        {
            "game": "yugioh",
            "turn": 1,
            "effect": [
                "Bird: evolves from Low, search any",
                "Tutor: once per turn, search Bird + Ball",
                "Ball: draw 2",
            ],
        },
    ),
    "a free ability on each turn": (
        "8 Key, 12 Flower",
        "Key in play",
        {
            "game": "pokemon",
            "turn": 1,
            "tag": "basic=Key, Flower",
            "effect": "Flower: each turn, draw 2",
        },
    ),
    "a lower stage": (
        "4 Low, 4 High, 6 Basic, 4 Ball",
        "High in play",
        {
            "game": "pokemon",
            "turn": 2,
            "tag": "basic=Low, Basic",
            "effect": ["High: evolves from Low", "Ball: search Low + High + Basic"],
        },
    ),
}


@pytest.fixture(autouse=True)
def never_plans(monkeypatch):
    monkeypatch.setattr(rows, "_MOST_HANDS", 0)


@pytest.mark.parametrize("name", QUESTIONS)
def test_it_comes_close_to_best_play_and_is_no_better(name):
    deck, goal, flags = QUESTIONS[name]
    best = odds(deck, goal, exact=True, **flags).answer.value
    played = odds(deck, goal, simulate=2000, seed=1, budget=0.1, **flags).answer
    assert played.low <= best <= played.high + 0.02


def test_spare_mana_puts_a_search_in_play():
    deck, effect = "40 Forest, 20 Map", "Map: cost 1, then cost 2, search land"
    asked = {"game": "magic", "turn": 4, "effect": effect, "simulate": 50, "seed": 1}
    result = odds(deck, "cast {4}", show_games=6, **asked)
    first_turns = [row for table in result.tables.values() for row in table if "plays" in row]
    first_turns = [row for row in first_turns if str(row["turn"]) == "1"]
    assert any("Map" in row["plays"] for row in first_turns)
    assert not any("Map" in row["hand"] and row["plays"] == "play Forest" for row in first_turns)


def test_each_row_is_played_for_its_own_turn():
    deck, goal, flags = QUESTIONS["ramp that waits in play"]
    ask = flags | {"simulate": 300, "seed": 1}
    table = odds(deck, goal, **ask | {"turn": "3-4"}).tables["by_turn"]
    alone = [odds(deck, goal, **ask | {"turn": turn}).answer for turn in (3, 4)]
    assert [row["chance"] for row in table] == alone


def test_the_figure_is_the_same_on_any_number_of_cores(monkeypatch):
    deck, goal, flags = QUESTIONS["a tapped land's colour"]
    games = []
    for cores in (1, 2):
        monkeypatch.setattr(workers, "cores", lambda cores=cores: cores)
        games.append(odds(deck, goal, simulate=1700, seed=1, **flags).answer._games)
    assert games[0] == games[1]
    assert len(games[0]) == 1700


def test_a_drawback_is_not_hidden_by_the_figure_with_no_effects():
    effects = ["X: starts in hand", "Y: cost 9, draw 1"]
    asked = {"game": "hearthstone", "size": 30, "turn": 2, "effect": effects, "budget": 5e-5}
    result = odds("4 A, 2 X, 4 Y", "A", **asked)
    # Two X are dealt, so only one more card and the two draws can be an A.
    assert result.answer.low < 1 - 24 / 28 * 23 / 27 * 22 / 26 < result.answer.high
    assert result.answer.value < result.figures["no_effects"].value
