"""Played games as a user meets them: positions, what the answer says, and mistakes."""

import re
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

from deckodds import InputError, LimitError, odds
from deckodds.language.effects import GRAMMAR, parse_ways

ROOT = Path(__file__).parents[2]
MAGIC = "20 Forest, 4 Key, 4 Dig"
POKEMON = "2 Key, 4 Dig, 8 basic"
COMMANDER = "Commander\n1 Tatyova, Benthic Druid\n\nDeck\n40 Forest\n1 Sol Ring\n58 Island"


def said(result):
    return {assumption.key: assumption.text for assumption in result.assumptions}


@pytest.mark.parametrize("in_play", ["2 Forest", "2 mana", "Forest, 1 mana"])
def test_what_is_in_play_pays(in_play):
    ask = {"game": "magic", "hand": "Dig", "draws": 0, "effect": "Dig: cost {1}{G}, draw 2"}
    left = 59 - in_play.count("Forest") * (2 if in_play == "2 Forest" else 1)
    found = odds(MAGIC, "Key", in_play=in_play, **ask).answer.exact
    assert found == 1 - Fraction(comb(left - 4, 2), comb(left, 2))


def test_a_fetch_land_in_play_can_still_be_used():
    ask = {"game": "magic", "in_play": "Forest, Misty Rainforest", "draws": 0}
    assert odds("9 Forest, 4 Misty Rainforest, 1 Island", "cast {G}{U}", **ask).answer.exact == 1


def test_a_commander_in_play_acts_and_counts_as_cast():
    ask = {"in_play": "Tatyova", "hand": "Forest", "draws": 0}
    assert odds(COMMANDER, "cast commander", **ask).answer.exact == 1
    effect = "Tatyova: cost 5, whenever land enters, draw 1"
    assert odds(COMMANDER, "Sol Ring", effect=effect, **ask).answer.exact == Fraction(1, 98)


@pytest.mark.parametrize(
    ("card", "goal", "land", "chance"),
    [
        ("Fire // Ice", "cast Ice", "Island", 1),
        ("Fire // Ice", "cast Fire", "Island", 0),
        ("Brazen Borrower", "cast Petty Theft", "Island", 1),
        ("Brazen Borrower", "cast Borrower", "Island", 0),
        ("Ornithopter", "cast Ornithopter", "Island", 1),
        ("Urborg, Tomb of Yawgmoth", "cast {B}{B}{B}", "Forest", 1),
        ("Sea Gate Restoration", "3 land or more in play", "Island", 1),
    ],
)
def test_real_cards_with_two_lands_in_play(card, goal, land, chance):
    ask = {"game": "magic", "in_play": f"2 {land}", "hand": [card], "draws": 0}
    result = odds(f"9 {land}, 1 {card}", goal, **ask)
    assert result.answer.exact == chance
    assert not any("Counted as a spell" in text for text in result.warnings)


@pytest.mark.parametrize(
    ("goal", "says"), [("cast Lotus Bloom", "no cost"), ("Harrow in play", '"cast Harrow"')]
)
def test_what_a_real_card_can_never_do_is_refused(goal, says):
    with pytest.raises(InputError, match=says):
        odds("20 Forest, 4 Lotus Bloom, 4 Harrow", goal, game="magic", turn=3)


def test_a_character_in_play_is_not_ink():
    ask = {"game": "lorcana", "tag": "ink=Guy", "hand": "Guy", "draws": 0}
    assert odds("30 Guy", "cast {4}", in_play="3 ink", **ask).answer.exact == 1
    assert odds("30 Guy", "cast {4}", in_play="2 ink, Guy", **ask).answer.exact == 0


@pytest.mark.parametrize("effect", [None, "Dig: scry 1"])
def test_prizes_left(effect):
    """39 cards are unseen, and 4 of them are prizes."""
    ask = {"game": "pokemon", "hand": "Dig", "gone": "20 other", "prizes_left": 4, "effect": effect}
    result = odds(POKEMON, "Key in prizes", draws=0, **ask)
    assert result.answer.exact == 1 - Fraction(comb(37, 4), comb(39, 4))
    assert not effect or result.figures["effects_add"].exact == 0
    assert odds(POKEMON, "no Key in deck", draws=0, **ask).answer.exact == Fraction(6, comb(39, 2))


def test_prizes_bring_the_bottom_card_nearer():
    ask = {"game": "pokemon", "gone": "50 other", "on_bottom": "Key", "prizes_left": 4}
    assert odds("1 Key", "Key", draws=6, **ask).answer.exact == 1
    assert odds("1 Key", "Key", draws=5, **ask).answer.exact == 0


@pytest.mark.parametrize(
    ("goal", "options", "says"),
    [
        ("Key", {"hand": "Dig", "effect": "Dig: cost 1, draw 1"}, "--in-play"),
        ("3 land in play", {"hand": "Forest"}, "--in-play"),
        ("cast {2}", {"game": "hearthstone", "in_play": "Dig"}, '"5 mana"'),
        ("cast {2}", {"game": "onepiece", "prizes_left": 2}, '"5 mana"'),
        ("Key", {"game": "pokemon", "hand": "Dig", "effect": "Dig: draw 1"}, "--prizes-left"),
        ("Key", {"game": "pokemon", "prizes_left": 7}, "0 to 6"),
        ("Key", {"prizes_left": 2}, "no prize cards"),
        ("Key", {"game": None, "in_play": "Forest", "effect": "Dig: cost 3, draw 1"}, "--game"),
        ("cast Key", {}, "Key: cost {2}{G}"),
        ("cast Key", {"effect": "Key: cycling 2"}, "Key: cost {2}{G}"),
        ("cast Key", {"game": "hearthstone"}, "Key: cost 3"),
        ("cast Forest", {}, "Forest in play"),
        ("cast commander", {}, "--commander"),
        ("cast 2GG", {}, "cast {2}{G}{G}"),
        ("cast {2}", {"game": "yugioh"}, "no mana"),
        ("cast {2}", {"mulligan": "keep if cast {1}"}, "castable"),
    ],
)
def test_what_is_missing_is_asked_for(goal, options, says):
    with pytest.raises(InputError, match=re.escape(says)):
        odds(MAGIC, goal, **{"game": "magic", **options})


@pytest.mark.parametrize(
    ("text", "under", "says"),
    [
        ("cost 1, teleport 2", "teleport 2", '"draw 2"'),
        ("cost 1, fech basic", "fech basic", '"fetch basic tapped"'),
        ("cost, draw 1", "cost", '"cost {1}{G}"'),
        ("cost 1, then draw 1", "then draw 1", '"then cost 2, search land"'),
        ("cost {Q}, draw 1", "{Q}", "{1}{W}{U}"),
        ("its cost, draw 1", "its cost", '"cost {1}{G}"'),
        ("makes {2}", "{2}", "{G}{G}"),
        ("fetch Island", "Island", '"Forest"'),
        ("dig until none", "none", "--tag"),
        ("if Key in deck, draw 1", "Key in deck", '"if 2 land in play"'),
    ],
)
def test_a_mistake_is_shown_at_its_place(run, text, under, says):
    ran = run("odds", MAGIC, "Key", "--game", "magic", "--tag", "none=", "--effect", f"Dig: {text}")
    _, source, carets, hint = ran.err.splitlines()
    assert (ran.code, source[carets.index("^") : len(carets)]) == (2, under)
    assert says in hint


@pytest.mark.parametrize(("name", "_", "example"), [line for line in GRAMMAR if line[2]])
def test_the_examples_in_hints_are_true(name, _, example):
    ((part,),) = parse_ways(example, "--effect")
    assert part.name == name.replace("take", "Look")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("cost 1, draw 2 cards", "cost 1, draw 2"),
        ("cost 1, fetch land, tapped", "cost 1, fetch land tapped"),
        ("cost 1, makes {G}, from next turn", "cost 1, makes {G} from next turn"),
        ("discard 1 card, draw 1", "discard 1, draw 1"),
    ],
)
def test_an_effect_as_players_type_it(typed, meant):
    def chance(text):
        goal = "cast {1} by turn 1 and 2 land on the battlefield"
        return odds("5 Forest, 4 Dig", goal, game="magic", turn=2, effect=f"Dig: {text}").answer

    assert chance(typed) == chance(meant)


def test_what_is_not_modelled_is_said_beside_the_figure(run):
    assert "Colours are ignored" in run("odds", "20 land", "cast {G}{U}", "--game", "magic").out
    assert "Ink is never short" in run("odds", "4 A", "cast {2}", "--game", "lorcana").out
    assert (
        "X as 0"
        in run(
            "odds", "4 Walking Ballista, 9 Forest", "cast Ballista", "--game", "magic", "--turn", 1
        ).out
    )
    assert "stays empty" in run("odds", MAGIC, "Key in discard", "--game", "magic").out
    assert "colours" not in said(odds("20 Forest", "cast {G}", game="magic", turn=1))


@pytest.mark.parametrize(
    "text",
    [
        "return 1 Dig",
        "discard this, recover 1 Dig",
        "whenever land enters, return 1 land, put 1 land from hand",
        "when played, makes {G}, return 1 Dig, put 1 Dig from hand",
    ],
)
def test_a_chain_with_no_end_is_stopped(text):
    ask = {"game": "magic", "turn": 1, "effect": f"Dig: {text}", "budget": 0.01}
    found = odds(MAGIC, "Key in hand and land in play", simulate=200, seed=1, **ask).answer
    plain = odds(MAGIC, "Key and land", game="magic", turn=1).answer
    assert found.low - 0.05 < plain.value < found.high + 0.05


def test_turns_have_a_limit():
    with pytest.raises(LimitError, match="at most 30 turns"):
        odds(MAGIC, "cast {9}", game="magic", turn=31)


STAPLES = re.findall(
    r"^\| [^|]+ \| `(.*)` \|$",
    (ROOT / "docs" / "effects.md").read_text("utf-8").split("### Some staples")[1].split("##")[0],
    re.M,
)


@pytest.mark.parametrize("text", STAPLES)
def test_the_manuals_staples_are_effects(text):
    assert all(parse_ways(text, "--effect"))
