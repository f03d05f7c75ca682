"""The Mulligan and Curve views."""

from playwright.sync_api import expect

import deckodds
from page.player import BURN, COMBO, HUNTER, link


def test_a_picked_hand_gets_keep_or_toss_on_each_card(visit):
    player = visit()
    player.press("Mulligan", "Clear hand")
    player.sees(deckodds.mulligan(HUNTER, COMBO, turn="1-5"))
    player.click_cards("Tracking", "Unleash the Hounds")
    expect(player.answer).to_contain_text("Pick 1 more card")
    player.click_cards("Houndmaster")
    hand = ["Tracking", "Unleash the Hounds", "Houndmaster"]
    player.sees(deckodds.mulligan(HUNTER, COMBO, turn="1-5", opening=hand))
    assert player.advice() == list(zip(hand, ["toss", "keep", "toss"], strict=True))

    player.page.locator(".tile").first.click()
    player.field("Going second").check()
    expect(player.answer).to_contain_text("Pick 2 more cards")
    assert player.texts(".verdict") == ["", ""]


def test_a_dealt_hand_puts_a_card_back_after_a_london_mulligan(visit):
    asked = {"deck": BURN, "goal": "Lava Spike", "game": "magic", "turn": 3, "down_to": 6}
    player = visit(link("mulligan", **asked))
    player.field("Mulligans taken").fill("1")
    player.press("Deal a hand")
    hand = player.texts(".tile .name")
    player.sees(deckodds.mulligan(**asked, mulligans_taken=1, opening=hand))
    assert sorted(player.texts(".verdict")) == ["keep"] * 6 + ["put back"]


def test_the_curve_and_what_to_keep_for_it(visit):
    player = visit()
    player.press("Curve")
    player.field("Costs").fill("1-3")
    player.field("Going second").check()
    player.sees(deckodds.curve(HUNTER, costs="1-3", second=True))
    player.sees_charts()
    player.field("Count only").fill("Wolf + Hyena + Companion")
    hand = ["Timber Wolf", "Timber Wolf", "Savannah Highmane", "Animal Companion"]
    player.click_cards(*hand)
    asked = {"costs": "1-3", "second": True, "of": "Wolf + Hyena + Companion"}
    player.sees(deckodds.curve(HUNTER, **asked, opening=hand))
    assert player.texts(".verdict") == ["keep", "toss", "toss", "keep"]
