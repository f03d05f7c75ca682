"""The Mulligan and Curve views."""

from playwright.sync_api import expect

import deckodds
from page.player import BURN, COMBO, HUNTER, PHONE, link


def test_a_picked_hand_gets_keep_or_toss_on_each_card(visit):
    player = visit(link("mulligan", deck=HUNTER, goal=COMBO, turn=5))
    player.click_cards("Tracking", "Unleash the Hounds")
    expect(player.answer).to_contain_text("Pick 1 more card")
    player.click_cards("Houndmaster")
    hand = ["Tracking", "Unleash the Hounds", "Houndmaster"]
    player.sees(deckodds.mulligan(HUNTER, COMBO, turn=5, opening=hand))
    assert player.advice() == list(zip(hand, ["toss", "keep", "toss"], strict=True))

    player.press("Curve")
    player.field("Costs").fill("1-3")
    player.field("Going second").check()
    player.field("Count only").fill("Wolf + Hyena + Companion")
    player.page.keyboard.press("Escape")
    hand = ["Timber Wolf", "Timber Wolf", "Savannah Highmane", "Animal Companion"]
    player.click_cards(*hand)
    asked = {"costs": "1-3", "second": True, "of": "Wolf + Hyena + Companion"}
    player.sees(deckodds.curve(HUNTER, **asked, opening=hand))
    assert player.texts(".verdict") == ["keep", "toss", "toss", "keep"]


def test_a_hand_is_judged_with_no_goal(visit):
    player = visit(link("mulligan", deck=HUNTER))
    hand = ["Timber Wolf", "Savannah Highmane", "Scavenging Hyena"]
    player.click_cards(*hand)
    player.sees(deckodds.mulligan(HUNTER, opening=hand))
    assert player.texts(".verdict") == ["keep", "toss", "keep"]


def test_mulligans_are_taken_by_a_button_and_outlast_a_cleared_hand(visit):
    asked = {"goal": "Lava Spike", "game": "magic", "turn": 3, "down_to": 6}
    settings = "".join(f"{name} = {value!r}\n" for name, value in asked.items())
    player = visit()
    player.field("Deck list").focus()
    player.paste(f'format = 1\nmulligan = "keep if 2 land"\n{settings}deck = """\n{BURN}"""')
    player.is_at("Draws")
    player.press("Mulligan")
    expect(player.page.locator(".aside")).to_contain_text("“keep if 2 land”, is not used here")

    player.press("Deal a hand", "Take a mulligan", "Clear hand")
    expect(player.page.locator(".opening h3")).to_have_text("Your hand, after 1 mulligan")
    expect(player.answer).to_contain_text("Pick 7 more cards")
    player.press("Deal a hand")
    hand = player.texts(".tile .name")
    player.sees(deckodds.mulligan(BURN, **asked, mulligans_taken=1, opening=hand))
    assert sorted(player.texts(".verdict")) == ["keep"] * 6 + ["put back"]
    player.press("New game")
    player.sees(deckodds.mulligan(BURN, **asked))


def test_a_dealt_hand_comes_into_sight_on_a_phone(visit):
    player = visit(link("mulligan", deck=BURN), **PHONE)
    player.press("Deal a hand")
    player.reaches("answered")
    expect(player.page.locator(".tile").last).to_be_in_viewport(ratio=1)
