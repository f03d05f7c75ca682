"""Keyboards, phones, dark rooms, and names that are out to do harm."""

import pytest
from playwright.sync_api import expect

import deckodds
from page.player import HUNTER, link

HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "</script><b>bold</b>",
    "=cmd|' /C calc'!A0",
    'Kongming, "Sleeping Dragon"',
    "Fire and Ice",
    "W" * 120,
]

# The ratio of the lighter to the darker luminance, as WCAG defines it.
CONTRAST = """selector => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
        .map((part) => part / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
        .reduce((sum, part, n) => sum + part * [0.2126, 0.7152, 0.0722][n], 0.05);
    const node = document.querySelector(selector);
    const ink = light(getComputedStyle(node)[node.closest("svg") ? "fill" : "color"]);
    const ground = light(getComputedStyle(node.closest(".panel, .about")).backgroundColor);
    return {ratio: Math.max(ink / ground, ground / ink), dark: ground < ink};
}"""


def tab_to(player, target, key="Tab"):
    for _ in range(40):
        if target.evaluate("node => node === document.activeElement"):
            return
        player.page.keyboard.press(key)
    pytest.fail("Tab never gets there")


def fits(player):
    return player.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_question_is_asked_by_keyboard_alone(visit):
    player = visit(link(deck=HUNTER))
    keys = player.page.keyboard
    tab_to(player, player.card("Hunter's Mark"))
    for key in ("ArrowDown", "ArrowDown", "Enter", "Tab", "End"):
        keys.press(key)
    expect(player.field("Goal")).to_be_focused()
    keys.type(" and hou")
    assert player.texts(".offers li span") == ["Houndmaster", "Unleash the Hounds"]
    keys.press("ArrowDown")
    keys.press("Enter")
    tab_to(player, player.field("Turn"))
    keys.type("4")
    tab_to(player, player.field("Going second"))
    keys.press("Space")
    player.sees(deckodds.odds(HUNTER, "Timber Wolf and Unleash the Hounds", turn=4, second=True))
    tab_to(player, player.button("CSV"))
    with player.page.expect_download():
        keys.press("Enter")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_view_fits_a_phone_and_can_be_read(visit, scheme):
    size = {"width": 360, "height": 740}
    player = visit(viewport=size, color_scheme=scheme, has_touch=True)
    player.card("Tracking").tap()
    player.reaches("answered")
    # While the answer is below the fold, it is repeated at the foot of the screen.
    player.page.evaluate("scrollTo(0, 0)")
    glance = player.page.locator("#glance strong")
    expect(glance).to_be_in_viewport()
    expect(glance).to_have_text(player.headline.text_content())
    for tab in player.page.locator("nav button").all():
        tab.tap()
        if needs_lands := tab.text_content() == "Mana":
            player.reaches("incomplete")
            player.button("Try a Magic deck").tap()
        player.reaches("answered")
        player.sees_charts(max(1, player.page.locator(".chart").count()))
        assert fits(player), tab.text_content()
        for text in (
            ".headline .value",
            ".assumptions li",
            "label",
            ".chart .role-axis-label text",
        ):
            seen = player.page.evaluate(CONTRAST, text)
            assert seen["ratio"] >= 4.5, text
            assert seen["dark"] == (scheme == "dark")
        if needs_lands:
            player.page.go_back()
            expect(player.card("Tracking")).to_be_attached()


def test_names_stay_text(visit):
    deck = "\n".join(f"5 {name}" for name in HOSTILE)
    size = {"width": 360, "height": 740}
    player = visit(link(deck=deck, game="hearthstone", turn=9), viewport=size)
    player.click_cards(*HOSTILE)
    player.sees_charts()
    assert player.texts(".card .name") == player.texts(".card.marked .name") == HOSTILE
    player.sees(deckodds.odds(deck, player.field("Goal").input_value(), game="hearthstone", turn=9))
    assert fits(player)
    player.field("Goal").fill("<img")
    player.reaches("refused")
    assert player.texts(".offers li span") == HOSTILE[:1]
    player.press("Deck")
    player.sees(deckodds.deck(deck, game="hearthstone"))
    player.sees_charts()
    player.page.locator(".chart .mark-rect path").first.hover()
    expect(player.page.locator("#tooltip")).to_contain_text(HOSTILE[0])
    expect(player.page.locator("main img, main b, #tooltip img")).to_have_count(0)
    assert "'=cmd" in player.download("CSV").decode()
