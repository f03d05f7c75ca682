"""Rarity sliders, opening packs, and finishing a set."""

import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

import deckodds
from deckodds.rules.loader import shipped
from page.player import link

RATES = {"rates": "common=60%, rare=30%, epic=10%", "dust": "5,20,100"}


def shares(player):
    return [
        Fraction(share) for share in re.findall(r"[\d.]+(?=%)", player.field("Rates").input_value())
    ]


def test_a_slider_moves_by_key_or_mouse_and_the_others_keep_their_shares(visit):
    player = visit(link("packs value", **RATES))
    epic, rates = player.page.get_by_role("slider", name="epic"), player.field("Rates")
    epic.press("End")
    expect(rates).to_have_value("common=0%, rare=0%, epic=100%")
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight"):
        epic.press(key)
    expect(rates).to_have_value("common=64.67%, rare=32.33%, epic=3%")
    player.shows("63.50 dust")

    box, mouse = epic.bounding_box(), player.page.mouse
    mouse.move(box["x"] + 12, box["y"] + 10)
    mouse.down()
    mouse.move(box["x"] + 10 + 0.7 * (box["width"] - 20), box["y"] + 10, steps=4)
    mouse.up()
    assert sum(shares(player)) == 100
    assert shares(player) == pytest.approx([20, 10, 70], abs=1)
    player.sees(deckodds.packs_value(rates=rates.input_value(), dust=RATES["dust"]))

    rates.fill("common=89.996%, rare=0.004%, epic=10%")
    epic.press("ArrowRight")
    assert sum(shares(player)) == 100
    assert shares(player)[1] == pytest.approx(0.004 * 89 / 90, rel=1e-3)


def test_a_preset_sets_the_sliders(visit):
    player = visit()
    player.press("Packs")
    player.shows("87.58 dust")
    expect(player.page.locator(".rarity-total")).to_have_text("17.52 dust a card")
    listed = player.page.locator('[data-field="preset"] option')
    assert sorted(listed.evaluate_all("all => all.map((o) => o.value)")) == ["", *shipped("pack")]
    player.field("Packs").select_option("pocket-2025-07")
    expect(player.page.get_by_role("slider")).to_have_count(10)
    player.field("Packs").select_option("simple")
    legendary = player.page.get_by_role("slider", name="legendary")
    expect(legendary).to_have_value("1.2")
    legendary.press("ArrowRight")
    expect(player.field("Packs")).to_have_value("")
    player.sees(
        deckodds.packs_value(rates=player.field("Rates").input_value(), dust="5,20,100,400")
    )


def test_packs_opened_with_no_seed_stay_the_same(visit):
    player = visit(link("packs open", **RATES, packs=100))
    player.reaches("answered")
    [seed] = player.linked()["seed"]
    player.page.reload()
    player.sees(deckodds.packs_open(**RATES, packs=100, seed=int(seed)))
    player.press("Open 1", "Open 100")
    player.sees(deckodds.packs_open(**RATES, packs=201, seed=int(seed)))


def test_a_set_is_finished_in_its_own_games_rarities(visit):
    small = {"set": "4,3,2,1", "simulate": 200, "seed": 1}
    player = visit(link("packs collect", preset="hearthstone-2020", dust_owned=100, **small))
    player.field("Already owned, common").fill("2")
    asked = {"preset": "hearthstone-2020", "dust_owned": 100, "owned": "common=2"}
    player.sees(deckodds.packs_collect(**asked, **small))

    player.field("Packs").select_option("pocket-2024-10")
    expect(player.field("Dust in hand")).to_be_hidden()
    assert not re.search("common|legendary", player.page.locator("#question").inner_html())
    player.field("Already owned, diamond1").fill("20")
    asked = {"preset": "pocket-2024-10", "owned": "diamond1=20", "simulate": 200, "seed": 1}
    player.sees(deckodds.packs_collect(**asked))
