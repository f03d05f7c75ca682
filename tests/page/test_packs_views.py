"""Dragging rarity bars, and opening packs."""

import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

import deckodds
from deckodds.rules.loader import shipped
from deckodds.server.page import STATIC
from page.player import link

RATES = {"rates": "common=60%, rare=30%, epic=10%", "dust": "5,20,100"}


def test_the_page_lists_every_preset():
    script = (STATIC / "views" / "packs.js").read_text(encoding="utf-8")
    assert sorted(re.findall(r'^  \["([\w-]+)", "', script, re.M)) == list(shipped("pack"))


def test_a_bar_moves_by_key_or_mouse_and_the_others_keep_their_proportions(visit):
    player = visit(link("packs value", **RATES))
    epic, rates = player.page.get_by_role("slider", name="epic"), player.field("Rates")
    epic.press("End")
    expect(rates).to_have_value("common=0%, rare=0%, epic=100%")
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight"):
        epic.press(key)
    expect(rates).to_have_value("common=64.67%, rare=32.33%, epic=3%")
    player.sees(deckodds.packs_value(rates=rates.input_value(), dust=RATES["dust"]))
    expect(player.page.locator(".rarity-total strong")).to_have_text("63.50")
    expect(player.headline).to_have_text("63.50 dust")

    box, mouse = epic.bounding_box(), player.page.mouse
    mouse.move(box["x"] + 0.03 * box["width"] + 6, box["y"] + 10)
    mouse.down()
    mouse.move(box["x"] + 0.7 * box["width"], box["y"] + 10, steps=4)
    mouse.up()
    shares = [Fraction(share) for share in re.findall(r"[\d.]+", rates.input_value())]
    assert sum(shares) == 100
    assert shares == pytest.approx([20, 10, 70], abs=1.5)
    assert abs(shares[0] - 2 * shares[1]) <= Fraction(1, 100)
    player.sees(deckodds.packs_value(rates=rates.input_value(), dust=RATES["dust"]))


def test_packs_are_opened_on_top_of_those_before(visit):
    player = visit(link("packs value", **RATES))
    player.reaches("answered")
    player.press("Open packs", "Open 1", "Open 100", "Open 10,000")
    player.sees_charts(3)
    expect(player.headline).to_have_text(
        str(deckodds.packs_open(**RATES, packs=10_201, seed=1).answer)
    )
    player.field("Packs").select_option("hearthstone-2020")
    expect(player.page.get_by_role("slider")).to_have_count(0)
    expect(player.headline).to_have_text(
        str(deckodds.packs_open(preset="hearthstone", packs=10_201, seed=1).answer)
    )
    assert player.linked()["preset"] == ["hearthstone-2020"]
