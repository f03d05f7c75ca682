"""What a played answer shows: sample games, paired comparisons, advice and warnings."""

import random
import re
from collections import Counter

import pytest

from deckodds import InputError, LimitError, mulligan, odds
from deckodds.core.sampled import difference, played

RAMP = {
    "game": "magic",
    "turn": 3,
    "effect": [
        "Growth: cost {1}{G}, fetch basic tapped",
        "Elf: cost {G}, makes {G} from next turn",
    ],
}


def cards(text):
    found = Counter()
    for item in filter(None, text.split(", ")):
        copies, name = re.fullmatch(r"(?:(\d+) )?(.+)", item).groups()
        found[name] += int(copies or 1)
    return found


def games_of(result):
    return [table for key, table in result.tables.items() if key.startswith("game_")]


def test_games_of_both_outcomes_follow_the_rules():
    result = odds("22 Forest, 6 Growth, 6 Elf", "cast {4}", show_games=8, **RAMP)
    games = games_of(result)
    assert ["is met" in game.title for game in games] == [True, False] * 4
    for game in games:
        dealt, *turns = game
        hand = cards(dealt["drawn"])
        assert hand.total() == 7
        for row in turns:
            hand += cards(row["drawn"])
            plays = re.findall(r"(play|cast) ([^;( ]+)", row["plays"])
            assert sum(verb == "play" for verb, _ in plays) <= 1
            hand.subtract(name for _, name in plays if name != "{4}")
            assert hand == cards(row["hand"])
            spent = sum({"Growth": 2, "Elf": 1, "{4}": 4}.get(name, 0) for _, name in plays)
            assert spent == int(row["mana"].partition(" of ")[0] or 0)
        assert ("cast {4}" in turns[-1]["plays"]) == ("is met" in game.title)


def test_games_need_no_effects_and_show_the_mulligan():
    result = mulligan("2 A, 2 B, 26 C", "A and B", game="hearthstone", turn=3, show_games=6)
    for game in games_of(result):
        assert ({"A", "B"} <= set(cards(game[-1]["hand"]))) == ("is met" in game.title)
        assert re.match(r"toss \d? ?C|keep", game[0]["plays"])
    assert len(games_of(result)) == 6


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        ({"show_games": 21}, LimitError),
        ({"show_games": -1}, InputError),
        ({"given": "B"}, InputError),
    ],
)
def test_games_that_cannot_be_shown(flags, error):
    with pytest.raises(error, match="--show-games"):
        odds("4 A, 4 B", "A", game="magic", turn=2, **{"show_games": 1} | flags)


def test_a_swap_is_played_on_the_same_shuffles():
    ask = {"swap": "1 Elf=1 Growth", **RAMP}
    deck = "22 Forest, 6 Growth, 6 Elf"
    truth = odds(deck, "cast {4}", exact=True, **ask).figures["difference"].value
    result = odds(deck, "cast {4}", simulate=4000, seed=1, **ask)
    gain = result.figures["difference"]
    assert gain.low < truth < gain.high
    # Independent runs would give an interval 1.4 times as wide as the answer's.
    assert gain.high - gain.low < (result.answer.high - result.answer.low) / 2


@pytest.mark.parametrize(("lost", "won", "more"), [(0.01, 0.03, 0), (0.2, 0.2, 0), (0.02, 0, 900)])
def test_the_paired_interval_holds_the_truth(lost, won, more):
    chance, held = random.Random(1), 0
    for _ in range(300):
        luck = [chance.random() for _ in range(300 + more)]
        ours = bytes(u < 0.4 for u in luck)
        theirs = bytes(lost <= u < 0.4 + won for u in luck[:300])
        gain = difference(played(ours, 0), played(theirs, 0))
        held += gain.low <= won - lost <= gain.high
    assert 0.92 <= held / 300 < 1


def test_a_tie_keeps_lands_and_cheap_spells_in_any_order(tmp_path):
    deck = tmp_path / "tron.txt"
    deck.write_text(
        "4 Urza's Mine\n4 Urza's Tower\n20 Forest\n4 Sylvan Scrying\n4 Karn Liberated\n"
        "4 Wurmcoil Engine\n20 Ugin, the Spirit Dragon\n"
    )
    hand = ["Karn", "Wurmcoil", "Ugin", "Sylvan Scrying", "Mine", "Tower", "Forest"]
    for seed in range(3):
        random.Random(seed).shuffle(hand)
        result = mulligan(
            deck, "Mine and Tower", game="magic", turn=2, opening=hand, mulligans_taken=2
        )
        back = {row["card"] for row in result.tables["advice"] if row["action"] == "put back"}
        assert back == {"Karn Liberated", "Ugin, the Spirit Dragon"}
        assert "tie" in {each.key for each in result.assumptions}


def test_a_tag_that_names_land_has_the_lands_that_makes_adds():
    flags = {"game": "magic", "turn": 1, "makes": "Mine=C", "tag": "useful=land, Map"}
    assert (
        odds("4 Mine, 4 Forest, 4 Map", "useful", **flags).answer
        == odds("12 A", "A", game="magic", turn=1).answer
    )


@pytest.mark.parametrize(
    ("deck", "goal", "game", "words"),
    [
        ("4 Gaea's Cradle\n4 Llanowar Elves\n52 Forest", "cast {3}", "magic", "legend rule"),
        ("3 Blue-Eyes White Dragon\n37 Kuriboh", "cast Blue-Eyes", "yugioh", "Tributes"),
        ("4 Friends on the Other Side\n56 Be Prepared", "cast Friends", "lorcana", "Songs"),
        (
            "Pokémon: 4\n4 Charmander MEW 4\nEnergy: 56\n56 Basic Fire Energy",
            "Charmander in play",
            "pokemon",
            "Active",
        ),
    ],
)
def test_a_rule_that_play_leaves_out_is_named(deck, goal, game, words):
    ask = {"game": game, "turn": 1, "budget": 0.05}
    assert any(words in text for text in odds(deck, goal, effect="all", **ask).warnings)
    counted = goal.removeprefix("cast ").removesuffix(" in play").replace("{3}", "Forest")
    assert not any(words in text for text in odds(deck, counted, **ask).warnings)
