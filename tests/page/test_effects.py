from playwright.sync_api import expect

import deckodds
from page.player import COMBO, HUNTER, link


def test_an_effect_is_switched_on_or_written_beside_its_card(visit):
    player = visit(link(deck=HUNTER, goal=COMBO, turn="5"))
    player.reaches("answered")
    player.field("Effect").check()
    expect(player.card("Tracking")).to_contain_text("look 3, take 1")
    player.card("Tracking").click()
    player.sees(deckodds.odds(HUNTER, COMBO, turn=5, effect="Tracking"))
    expect(player.headline).to_have_text("28.60%")
    player.card("Timber Wolf").click()
    player.page.keyboard.type("draw 1")
    player.sees(deckodds.odds(HUNTER, COMBO, turn=5, effect=["Tracking", "Timber Wolf: draw 1"]))
    expect(player.card("Timber Wolf")).to_contain_text("draw 1")
    player.click_cards("Tracking", "Timber Wolf")
    player.sees(deckodds.odds(HUNTER, COMBO, turn=5))
