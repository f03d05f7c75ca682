"""`castable` and `mana` on real lands, held against games in which those lands are played."""

import random

import pytest

import deckodds
from deckodds import InputError

LANDS = (
    "Plains", "Island", "Wastes", "Ancient Tomb", "Azorius Chancery", "Mystic Gate",
    "Cavern of Souls", "Temple of the False God",
    "Deserted Beach", "Seachrome Coast", "Glacial Fortress",
    "Hengegate Pathway", "Multiversal Passage", "Floodfarm Verge", "Hallowed Fountain",
    "Urborg, Tomb of Yawgmoth", "Skycloud Expanse", "Azorius Guildgate", "Starting Town",
    "Shimmering Grotto", "Gemstone Mine", "Crystal Vein", "Port Town", "Rupture Spire",
    "Emeria's Call", "Lotus Field", "Cabal Coffers", "Swamp",
)  # fmt: skip
COSTS = ("{W}", "{2}", "{3}", "{W}{U}", "{U}{U}", "{1}{W}", "{B}{B}", "{1}{W}{W}", "{C}{U}", "{4}")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "magic.toml"
    path.write_text(
        'format = 1\nname = "Magic"\ndeck_size = 8\nopening_hand = 3\nmana = "lands"\n'
        'first_turn_draws = 0\ndraws_per_turn = 1\nmulligan = "london"\n'
    )
    return path


def magic(deck, goal, turn):
    return deckodds.odds(deck, goal, game="magic", turn=turn).answer


@pytest.mark.parametrize("seed", range(40))
def test_the_count_is_the_played_chance_or_is_marked_and_above_it(seed, small):
    rng = random.Random(seed)
    deck = ", ".join(f'{rng.randint(1, 2)} "{land}"' for land in rng.sample(LANDS, 3))
    cost = rng.choice(COSTS)
    counted, played = (
        deckodds.odds(deck, f"{verb} {cost}", game=small, turn="1-4", exact=True).tables["by_turn"]
        for verb in ("castable", "cast")
    )
    for count, game in zip(counted, played, strict=True):
        ours, theirs = count["chance"], game["chance"].exact
        assert ours.exact >= theirs if ours.bound == "upper" else ours.exact == theirs


@pytest.mark.parametrize(
    ("deck", "spell", "turn"),
    [
        ("12 Mountain, 12 Cavern of Souls, 4 Counterspell", "Counterspell", 3),
        ("24 Temple of the False God", "{1}", 4),
        ("24 Deserted Beach", "{W}", 1),
        ("24 Seachrome Coast", "{3}{W}", 4),
    ],
)
def test_lands_that_cannot_pay_yet_or_for_this_spell(deck, spell, turn):
    answer = magic(deck, f"castable {spell}", turn)
    assert (answer.exact, answer.bound) == (0, None)


@pytest.mark.parametrize(
    ("deck", "spell", "turn", "lands", "bound"),
    [
        ("24 Cavern of Souls, 4 Llanowar Elves", "Llanowar Elves", 1, 1, None),
        ("24 Deserted Beach", "{2}{W}", 3, 3, None),
        ("24 Multiversal Passage", "{G}{G}", 2, 2, None),
        ("24 Ancient Tomb", "{2}", 1, 1, "upper"),
        ("24 Riverglide Pathway", "{U}{R}", 2, 2, "upper"),
    ],
)
def test_lands_that_can(deck, spell, turn, lands, bound):
    answer = magic(deck, f"castable {spell}", turn)
    assert (answer.exact, answer.bound) == (magic("24 land", f"{lands} land", turn).exact, bound)


def test_a_doubted_land_is_named():
    result = deckodds.mana("12 Plains, 12 Glacial Fortress", cost="1W")
    assert result.answer.bound == "upper"
    assert '"Glacial Fortress"' in result.warnings[0]


def test_the_hardest_spell_comes_first_and_has_its_own_sources():
    result = deckodds.mana(
        "12 Island, 12 Cavern of Souls, 4 Counterspell, 4 Lord of Atlantis, 4 Opt"
    )
    assert [row["spell"] for row in result.tables["spells"]][::2] == [
        "Counterspell",
        "Lord of Atlantis",
    ]
    assert [row["short_of"] for row in result.tables["spells"]] == ["blue", "blue", None]
    (blue,) = result.tables["colours"]
    assert (blue["spell"], blue["sources"]) == ("Counterspell", 12)


def test_a_spell_with_a_land_on_its_back_is_a_land():
    modal = deckodds.mana("20 Plains, 4 Emeria's Call")
    assert modal.figures["screw"] == deckodds.mana("24 Plains").figures["screw"]


def test_effects_count_ramp_as_odds_does():
    deck = "22 Forest, 4 Llanowar Elves"
    result = deckodds.mana(deck, cost="1GG", effect="all")
    (row,) = (row for row in result.tables["with_effects"] if row["turn"] == 3)
    asked = {"game": "magic", "mulligan": "lands", "effect": "all", "turn": "2-3"}
    early, on_curve = deckodds.odds(deck, "cast {1}{G}{G}", **asked).tables["by_turn"]
    assert (row["early"], row["on_curve"]) == (early["chance"], on_curve["chance"])
    assert row["on_curve"].value > row["lands_alone"].value


def test_with_effects_a_land_still_knows_what_it_pays_for():
    result = deckodds.mana("24 Cavern of Souls, 4 Savannah Lions, 4 Opt", effect="Opt")
    chances = {row["spell"]: row["on_curve"].value for row in result.tables["with_effects"]}
    assert chances["Opt"] == 0
    assert chances["Savannah Lions"] > 0.99


def test_unknown_cards_that_may_be_lands(tmp_path):
    def asked(lands, **flags):
        unknown = "".join(
            f"1 Unheard Of {chr(65 + n // 9)}{chr(97 + n % 9)}\n" for n in range(60 - lands)
        )
        (tmp_path / "deck.txt").write_text(f"{lands} New Place\n{unknown}")
        return deckodds.mana(tmp_path / "deck.txt", makes="New Place=W", **flags)

    with pytest.raises(InputError, match="only 1 known land"):
        asked(1)
    assert "if no land is among 36 unknown cards" in asked(24).figures["screw"].label
    assert "unknown" not in asked(1, tag="land=").answer.label


def test_fewer_lands_can_pay_where_some_make_two_mana():
    deck, asked = "8 Ancient Tomb, 12 Mountain", {"game": "magic", "cost": ["4RR"]}
    goal = {"goal": "castable 4RR", "game": "magic", "turn": 6, "mulligan": "lands"}
    outright = deckodds.odds(deck, **goal).answer
    given = deckodds.odds(deck, **goal, given="6 land").answer
    assert outright.value > deckodds.odds(deck, **goal | {"goal": "6 land"}).answer.value
    (counted,) = deckodds.mana(deck, **asked).tables["spells"]
    assert (counted["on_curve"].exact, counted["given_lands"].exact) == (
        outright.exact,
        given.exact,
    )
    (played,) = deckodds.mana(deck, **asked, simulate=20_000, seed=1).tables["spells"]
    assert played["on_curve"].value == pytest.approx(outright.value, abs=0.015)
    assert played["given_lands"].value == pytest.approx(given.value, abs=0.015)
