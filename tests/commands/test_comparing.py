"""`--swap` and `--versus` must never change what the first deck's question means."""

from fractions import Fraction

import pytest

from deckodds import InputError, odds

HEADED = "Lands (24)\n4 Sacred Foundry\n20 Mountain\nCreatures (36)\n36 Goblin Guide"
BARE = "4 Steam Fissure\n20 Mountain\n36 Goblin Guide"


def chances(result):
    return result.answer.exact, result.figures["versus"].exact


def test_a_name_is_matched_in_each_deck_on_its_own():
    result = odds("2 Starving Buzzard", "Buzzard", size=30, seen=1, versus="3 Buzzard")
    assert chances(result) == (Fraction(2, 30), Fraction(3, 30))
    assert any(a.key == "versus_match" for a in result.assumptions)


def test_a_card_that_one_deck_lacks_counts_nothing_there_and_says_so():
    result = odds("2 A", "A or Flare", size=30, seen=1, versus="3 Flare")
    assert chances(result) == (Fraction(2, 30), Fraction(3, 30))
    assert [text.startswith("The other deck") for text in result.warnings] == [True, False]


@pytest.mark.parametrize("decks", [(HEADED, BARE), (BARE, HEADED)])
def test_one_decks_headers_do_not_settle_the_others_lands(decks):
    with pytest.raises(InputError, match="Steam Fissure"):
        odds(decks[0], "land", seen=1, versus=decks[1])


def test_cards_that_the_tags_have_never_met_are_named():
    result = odds(HEADED, "land", seen=1, versus=BARE, tag="land=Sacred Foundry")
    assert any("no tag" in text and "Steam Fissure" in text for text in result.warnings)


@pytest.mark.parametrize(
    ("swap", "says"),
    [("Sacred Foundry=Raugrin Triome", 'not under "land"'), ("Mountain=Gobblin", "Goblin Guide")],
)
def test_a_new_card_that_may_be_misread_gets_a_warning(swap, says):
    assert says in odds(HEADED, "land", seen=1, swap=swap).warnings[0]


def test_a_basic_land_is_never_part_of_another_name():
    result = odds("4 Island Sanctuary, 20 Plains", "land", size=60, seen=1, swap="4 Plains=Island")
    assert chances(result) == (Fraction(20, 60), Fraction(20, 60))


@pytest.mark.parametrize(
    ("tags", "swap", "goal", "after"),
    [
        ("t=A", "t=B", "B", 7),
        ("t=A", "1 t=B", "B", 4),
        ("t=B", "A=t", "B", 7),
        ("t=A, C", "t=B", "B", 9),
        ("t=A, New", "2 B=New", "t", 6),
    ],
)
def test_a_swap_knows_tags(tags, swap, goal, after):
    result = odds("4 A, 3 B, 2 C", goal, size=40, seen=1, tag=tags, swap=swap)
    assert result.figures["versus"].exact == Fraction(after, 40)


@pytest.mark.parametrize("swap", ["1 t=B", "B=t"])
def test_a_swap_does_not_pick_among_a_tags_cards(swap):
    with pytest.raises(InputError, match='any of "A", "C"'):
        odds("4 A, 3 B, 2 C", "B", size=40, seen=1, tag="t=A, C", swap=swap)
