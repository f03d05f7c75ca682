"""What a name in a goal matches."""

import pytest

from deckodds import InputError, odds

DECK = (
    "1 N'Zoth's First Mate, 1 Pokégear 3.0, 1 Ætherling, 1 Wolf, 1 Timber Wolf, 1 No Mercy, "
    "1 Sword of Fire and Ice, 1 Elsa, Spirit of Winter, 1 Path to Exile, 1 Upgrade!, "
    "1 Landfall Scout, 1 Number 39: Utopia, 1 7 Colored Fish, 1 Огненный шар, 1 青眼の白龍"
)


def matched(goal, deck=DECK, **options):
    result = odds(deck, goal, size=40, seen=5, **options)
    return [name for a in result.assumptions if a.key == "match" for name in a.value]


@pytest.mark.parametrize(
    ("goal", "name"),
    [
        ("n’zoth's", "N'Zoth's First Mate"),
        ("NZOTH", "N'Zoth's First Mate"),
        ("pokegear 3.0", "Pokégear 3.0"),
        ("2 aetherlings", "Ætherling"),
        ("wolf", "Wolf"),
        ("timber", "Timber Wolf"),
        ("“No Mercy”", "No Mercy"),
        ('no "Mercy"', "No Mercy"),
        ('"Sword of Fire and Ice"', "Sword of Fire and Ice"),
        ("Elsa", "Elsa, Spirit of Winter"),
        ("Path to Exile", "Path to Exile"),
        ("Upgrade", "Upgrade!"),
        ("Number 39: Utopia", "Number 39: Utopia"),
        ('2 "7 Colored Fish"', "7 Colored Fish"),
        ("ОГНЕННЫЙ", "Огненный шар"),
        ("白龍", "青眼の白龍"),
    ],
)
def test_matches(goal, name):
    assert matched(goal)[0] == name


@pytest.mark.parametrize("goal", ["No Mercy", "Wolf or sword of fire and ice", "7 Colored Fish"])
def test_a_name_that_the_grammar_would_split_needs_quotes(goal):
    with pytest.raises(InputError, match="put it in quotes"):
        matched(goal)


def test_a_name_with_a_comma_is_not_counted_as_two_cards():
    with pytest.raises(InputError, match="put it in quotes"):
        odds("4 Elsa, Spirit of Winter", "2 Elsa", size=60, hand="Elsa, Spirit of Winter")


def test_land_never_matches_part_of_a_name():
    with pytest.raises(InputError, match='known to be a "land"'):
        matched("land", "4 Land Tax")


def test_tags_overlap_name_each_other_and_join_a_card_of_their_name():
    tags = ["red=A, B", "warm=red, C", "C=A"]
    assert matched("warm", "1 A, 1 B, 1 C, 1 D", tag=tags) == ["A", "B", "C"]
    assert matched("C", "1 A, 1 B, 1 C, 1 D", tag=tags) == ["A", "C"]


def test_an_unknown_cost_is_never_taken_for_no():
    with pytest.raises(InputError, match='cost is not known for "B"'):
        matched("cost:2", "2 (2) A, 2 B")


def test_other_stands_for_unmentioned_cards_of_a_full_list():
    answer = odds("2 A, 3 B, 5 C", "A", hand="4 other, B", draws=1).answer
    assert answer.exact.as_integer_ratio() == (2, 5)


def test_a_tag_in_a_card_list_must_not_hide_a_choice():
    options = {"size": 20, "tag": "red=A, B", "hand": "red", "draws": 1}
    assert odds("2 A, 2 B", "2 red", **options).answer.exact.as_integer_ratio() == (3, 19)
    with pytest.raises(InputError, match="it matters"):
        odds("2 A, 2 B", "A and B", **options)


@pytest.mark.parametrize("goal", ["!Wolf", "Elsa and -Wolf", "~Wolf", "Timber & Wolf", "Wolf !"])
def test_a_programmers_sign_is_not_dropped_as_punctuation(goal):
    with pytest.raises(InputError, match="means nothing here"):
        matched(goal)


def test_signs_that_belong_to_a_name_stay():
    deck = "3 Ash Blossom & Joyous Spring, 2 Upgrade!"
    assert len(matched("Blossom & Joyous and Upgrade!", deck)) == 2


@pytest.mark.parametrize("goal", ["A != 1", "A!=1", "A ≠ 1"])
def test_not_equal(goal):
    assert odds("2 A", goal, size=4, seen=2).answer.exact.as_integer_ratio() == (1, 3)


@pytest.mark.parametrize(
    ("deck", "goal", "says"),
    [
        ("2 A, 2 B", "A and 0 B", 'write "no"'),
        ("2 Buzzard and 2 Unleash", "Buzzard and Unleash", "are the same card"),
    ],
)
def test_a_likely_misunderstanding_gets_a_warning(deck, goal, says):
    assert says in odds(deck, goal, size=30, seen=5).warnings[-1]


PIRATES = "1 (1) Patches the Pirate, 2 (5) Reaper, 2 (2) Axe, 9 (1) handtrap"


@pytest.mark.parametrize(
    ("deck", "goal", "flags", "says"),
    [
        (PIRATES, "pirates", {}, "write type:pirate"),
        (PIRATES, "3 Axe", {}, "the deck has 2 such cards"),
        (PIRATES, "2 different handtrap", {}, "the deck has 1 such name"),
        (PIRATES, "Axe", {"effect": "Reaper: draw 2"}, 'add "cost 5"'),
        ("3 Ash 3 Maxx C 9 starter", "starter", {}, "one card"),
        ("3 Ash, starter x9", "starter", {}, "one card"),
        ("4 Bolt, 20 Mountain", "Bolt", {"game": None}, "just the 24 cards"),
        ("Commander\n1 Lord Elm\nDeck\n99 Elm's Oath", "Elm", {"game": None}, "not the commander"),
    ],
)
def test_what_may_not_mean_what_it_says_gets_a_warning(deck, goal, flags, says):
    assert says in odds(deck, goal, seen=5, **{"game": "hearthstone"} | flags).warnings[0]


def test_the_same_said_clearly_gets_none():
    deck = PIRATES + ", 2 (1) Stage 2 Boss, 1 (1) Number 39: Utopia"
    effect = {"Reaper": "cost 0, draw 2"}
    assert not odds(deck, "Patches and 2 Axe", game="hearthstone", turn=2, effect=effect).warnings
