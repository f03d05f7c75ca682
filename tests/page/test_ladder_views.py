from playwright.sync_api import expect

import deckodds
from deckodds.rules.ladder import load_ladder
from deckodds.rules.loader import shipped
from page.player import link


def test_the_slider_moves_the_chart_and_the_link_keeps_the_dated_name(visit):
    player = visit(link("ladder", system="hearthstone", win_rate="11/20", start="d5"))
    chart, slider = player.page.locator(".chart").first, player.field("Win rate slider")
    expect(chart).to_contain_text("winning 55%")
    expect(slider).to_have_value("55")

    # Faster than the answers come, and the last step must still be the one shown.
    for _ in range(10):
        slider.press("ArrowRight")
    expect(chart).to_contain_text("winning 60%")
    player.sees(deckodds.ladder(system="hearthstone", win_rate="60%", start="d5"))
    assert player.linked()["system"] == ["hearthstone-2020"]
    assert player.linked()["win_rate"] == ["60%"]

    player.field("From").fill("diamond 11")
    expect(player.page.locator('[data-field="start"]')).to_contain_text("has no rank")
    for name in shipped("ladder"):
        rules = load_ladder(name)
        player.field("Ladder").select_option(name)
        expect(player.field("From")).to_have_attribute("placeholder", rules.names[0])
        expect(player.field("To")).to_have_attribute("placeholder", rules.top)
        expect(player.field("Star bonus")).to_be_visible(visible=rules.max_bonus > 1)
        player.reaches("answered")


def test_an_event_on_a_phone(visit):
    asked = {"wins": 2, "losses": 1, "prizes": "0,5,20", "entry": 8}
    player = visit(link("event", win_rate="50%", **asked), viewport={"width": 360, "height": 740})
    player.field("Win rate slider").fill("70")
    expect(player.page.locator(".chart").first).to_contain_text("winning 70%")
    player.sees(deckodds.event(win_rate="70%", **asked))
    assert player.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    player.press("The Underground")
    player.sees(deckodds.event(wins=12, losses=3, win_rate="70%"))
