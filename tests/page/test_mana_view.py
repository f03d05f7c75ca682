"""The Mana view."""

from playwright.sync_api import expect

import deckodds
from page.player import link


def test_sources_for_a_cost_with_no_deck(visit):
    player = visit()
    player.press("Mana")
    expect(player.answer).to_contain_text("only in Magic")
    player.press("Count sources with no deck")
    player.field("Costs").fill("1WW")
    player.field("Lands").fill("24")
    player.sees(deckodds.mana(cost="1WW", lands=24))
    player.sees_charts()


def test_a_deck_with_a_tapped_dual_land(visit):
    asked = {"deck": "10 Plains, 10 Island, 4 Dual", "cost": "1WU", "makes": "Dual=WU"}
    player = visit(link("mana", **asked))
    player.field("Lands that enter tapped").fill("Dual")
    player.sees(deckodds.mana(**asked, tapped="Dual"))
    player.sees_charts(2)
    expect(player.tag("land")).to_contain_text("24")
