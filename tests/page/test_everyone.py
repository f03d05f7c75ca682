"""Keyboards, phones, dark rooms, and names that are out to do harm."""

import re

import pytest
from playwright.sync_api import expect

import deckodds
from page.player import COMBO, HUNTER, PHONE, link

HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "</script><b>bold</b>",
    "=cmd|' /C calc'!A0",
    'Kongming, "Sleeping Dragon"',
    "Fire and Ice",
    "W" * 120,
]

# The ratio of the lighter to the darker luminance, as WCAG defines it.
CONTRAST = """() => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
        .map((part) => part / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
        .reduce((sum, part, n) => sum + part * [0.2126, 0.7152, 0.0722][n], 0.05);
    const texts = ".headline .value, .leading li, .field label, .card .name, .prompt, .hint";
    return [...document.querySelectorAll(`.panel :is(${texts})`)].map((node) => {
        const ink = light(getComputedStyle(node).color);
        const ground = light(getComputedStyle(node.closest(".panel")).backgroundColor);
        return {ratio: Math.max(ink / ground, ground / ink), dark: ground < ink};
    });
}"""
# The pairs of labels that are printed over each other.
OVERLAPS = """() => {
    const labels = [...document.querySelectorAll(".chart text")]
        .filter((label) => label.getAttribute("opacity") !== "0")
        .map((label) => [label.textContent, label.getBoundingClientRect()]);
    const meet = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
    return labels.flatMap(([text, box], n) =>
        labels.slice(0, n).filter(([, other]) => meet(box, other)).map(([under]) => [under, text]));
}"""


def tab_to(player, target, key="Tab"):
    for _ in range(40):
        if target.evaluate("node => node === document.activeElement"):
            return
        player.page.keyboard.press(key)
    pytest.fail("Tab never gets there")


def swipe(player, start, across, down):
    """A real finger, which the browser may take for a scroll."""
    devtools = player.page.context.new_cdp_session(player.page)
    x, y = start
    points = [[{"x": x + across * n / 6, "y": y + down * n / 6}] for n in range(7)]
    kinds = ["touchStart", *["touchMove"] * 6, "touchEnd"]
    for kind, at in zip(kinds, [*points, []], strict=True):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})


def test_a_question_is_asked_by_keyboard_alone(visit):
    player = visit()
    keys = player.page.keyboard
    tab_to(player, player.page.locator(".choice", has_text="Hearthstone"))
    keys.press("Enter")
    tab_to(player, player.button("Draws"), "Shift+Tab")
    keys.press("Enter")
    tab_to(player, player.card("Hunter's Mark"))
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        keys.press(key)
    tab_to(player, player.button("Or another card, in place of Timber Wolf"))
    keys.press("Enter")
    expect(player.button("Or another card, in place of Timber Wolf")).to_be_focused()
    tab_to(player, player.field("Or type it"))
    keys.press("End")
    keys.type(" and hou")
    assert player.texts(".offers li span") == ["Houndmaster", "Unleash the Hounds"]
    keys.press("ArrowDown")
    keys.press("Enter")
    tab_to(player, player.page.get_by_role("radio", name="By turn"))
    keys.press("ArrowLeft")
    tab_to(player, player.field("Going second"))
    keys.press("Space")
    goal = "Timber Wolf and Unleash the Hounds"
    player.shows(deckodds.odds(HUNTER, goal, turn=0, second=True).answer)
    tab_to(player, player.button("CSV"))
    with player.page.expect_download():
        keys.press("Enter")


def test_scrolling_from_a_slider_only_scrolls(visit):
    player = visit(link("packs value", preset="simple"), **PHONE)
    player.shows("87.58 dust")
    slider = player.page.get_by_role("slider", name="legendary")

    def middle():
        box = slider.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    swipe(player, middle(), 40, 0)
    expect(slider).not_to_have_value("1.2")
    player.button("Undo").tap()
    swipe(player, middle(), 5, -120)
    player.page.wait_for_function("() => scrollY > 50")
    expect(slider).to_have_value("1.2")
    player.shows("87.58 dust")


def test_a_games_buttons_and_its_answer_stay_in_reach_on_a_phone(visit):
    player = visit(link("opponent", deck=HUNTER, goal=COMBO, turn=1), **PHONE)
    glance = player.page.locator("#glance")
    player.card("Savannah Highmane").tap()
    for scrolled in (0, 10_000):
        player.page.evaluate("y => scrollTo(0, y)", scrolled)
        expect(player.button("Next turn")).to_be_in_viewport(ratio=1)
    player.button("Next turn").tap()
    assert player.linked()["turn"] == ["2"]

    player.follow(link("mulligan", deck=HUNTER, goal=COMBO, turn=5))
    for name in ("Starving Buzzard", "Unleash the Hounds", "Tundra Rhino"):
        player.card(name).tap()
    player.page.evaluate("scrollTo(0, 0)")
    expect(glance).to_contain_text("Keep")
    for near in (glance, player.button("Deal a hand")):
        expect(near).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_view_fits_a_phone_and_speaks_in_players_words(visit, scheme):
    small = "\n".join([*(f"4 {name}" for name in ("Shock", "Lava Spike")), "12 Mountain"])
    player = visit(link("opponent", deck=small, game="magic", turn=1), color_scheme=scheme, **PHONE)
    player.reaches("answered")
    player.follow(link("report", deck=small, game="magic", quick="true"))
    player.is_at("Report")
    # One place in the dark is enough to see its colours.
    for place in player.page.locator("#places button").all()[: 6 if scheme == "light" else 1]:
        place.tap()
        for tab in player.page.locator("#views button:visible").all() or [place]:
            tab.tap()
            expect(player.answer).to_have_attribute("data-state", re.compile("answered|incomplete"))
            assert player.fits(), tab.text_content()
            words = player.page.locator("main").text_content()
            assert not re.search(r"--[a-z]|`|deckodds [a-z]", words), tab.text_content()
            for seen in player.page.evaluate(CONTRAST):
                assert (seen["ratio"] >= 4.5, seen["dark"]) == (True, scheme == "dark"), seen


def test_charts_have_legends_and_whole_labels_that_do_not_overlap(visit):
    player = visit(link("packs open", preset="simple", seed=1), charts=True, **PHONE)
    player.sees_charts(3)
    legend = player.page.locator(".chart").first.locator(".role-legend-label")
    expect(legend).to_have_text(["Mean so far", "Expected"])
    assert player.page.evaluate(OVERLAPS) == []

    names = [f"Emissary of the Endless and Forgotten {end}" for end in ("Dawn", "Dusk")]
    deck = "\n".join(f"15 {name}" for name in names)
    player.follow(link("opponent", deck=deck, game="hearthstone", turn=1))
    player.sees_charts(1)
    expect(player.page.locator(".chart")).to_contain_text("Dawn")
    expect(player.page.locator(".chart")).to_contain_text("Dusk")
    assert player.page.evaluate(OVERLAPS) == []

    # Its fraction is too long for one line.
    player.follow(link("event", wins=12, losses=3, win_rate="57%"))
    player.sees_charts(2)
    assert player.page.evaluate(OVERLAPS) == []
    assert player.page.locator(".headline .details").bounding_box()["height"] < 25


def test_names_stay_text(visit):
    deck = "\n".join(f"5 {name}" for name in HOSTILE)
    player = visit(link(deck=deck, game="hearthstone", turn=9), charts=True, **PHONE)
    player.click_cards(*HOSTILE)
    assert player.texts(".card.marked .name") == player.texts(".chip .name") == HOSTILE
    typed = player.field("Or type it")
    player.sees(deckodds.odds(deck, typed.input_value(), game="hearthstone", turn=9))
    assert player.fits()
    typed.fill("<img")
    player.reaches("refused")
    assert player.texts(".offers li span") == HOSTILE[:1]
    player.press("Cards")
    player.sees(deckodds.deck(deck, game="hearthstone"))
    player.sees_charts()
    player.page.locator(".chart .mark-rect path").first.hover()
    expect(player.page.locator("#tooltip")).to_contain_text(HOSTILE[0])
    expect(player.page.locator("main img, main b, #tooltip img")).to_have_count(0)
    assert "'=cmd" in player.download("CSV").decode()
