"""The Tune view."""

from playwright.sync_api import expect

import deckodds
from page.player import COMBO, HUNTER, link


def test_clicked_cards_are_varied_and_a_mistake_is_marked(visit):
    player = visit(link("tune", deck=HUNTER, goal=COMBO, turn=5))
    player.sees(deckodds.tune(HUNTER, COMBO, turn=5))
    player.click_cards("Starving Buzzard", "Unleash the Hounds")
    vary = ["Starving Buzzard=0-4", "Unleash the Hounds=0-4"]
    player.sees(deckodds.tune(HUNTER, COMBO, turn=5, vary=vary))
    player.click_cards("Unleash the Hounds")
    player.field("Chance wanted").fill("25%")
    player.sees(deckodds.tune(HUNTER, COMBO, turn=5, vary=vary[0], chance="25%"))
    player.sees_charts()
    player.field("Counts to try").fill("Starving Buzzard=some")
    expect(player.page.locator('[data-field="vary"] mark')).to_have_text("some")
