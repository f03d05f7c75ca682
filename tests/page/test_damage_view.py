from playwright.sync_api import expect

import deckodds
from deckodds.commands.damage.question import load_preset
from deckodds.rules.loader import shipped
from page.player import link


def sees_board(player, result):
    player.sees(result)
    for row in result.tables["targets"]:
        piece = player.page.locator(f'[data-target="{row["target"]}"] .fate strong')
        expect(piece).to_have_text(str(row["dies"]))


def test_a_board_is_set_up_and_each_chance_is_on_its_minion(visit):
    player = visit(link("damage", hits=12, minions=6, hero=30))
    expect(player.page.locator('[data-target="m1"]')).to_contain_text("61.28%")
    expect(player.page.locator('[data-target="me"]')).to_contain_text("cannot be hit")

    player.press("Add a minion to enemy minions")
    player.page.keyboard.type("3")
    player.press("m2 has Divine Shield", "Add a minion to your minions", "f1 is immune")
    player.field("Armor of hero").fill("2")
    player.field("Who should die").fill("m2 and no f1")
    board = {"hero": 30, "armor": 2, "friendly": "1i"}
    sees_board(player, deckodds.damage(12, minions="6,3s", want="m2 and no f1", **board))

    # The goal follows its minion, and the card brings its own number of hits.
    player.press("Remove m1")
    player.field("Card").select_option("mad-bomber")
    result = deckodds.damage(preset="mad-bomber", minions="3s", want="m1 and no f1", **board)
    sees_board(player, result)
    assert player.linked()["minions"] == ["3s"]
    assert player.texts('[data-field="preset"] option')[1:] == [
        load_preset(name, files=False).name for name in shipped("missile")
    ]


def test_a_hero_keeps_its_marks_while_its_health_is_retyped(visit):
    player = visit(link("damage", hits=10, minions=4, hero="30si", want="hero"))
    health = player.field("Health of hero")
    health.fill("")
    expect(player.answer).to_contain_text("Give the hero a health")
    health.press_sequentially("5")
    player.shows("0%")
    assert player.linked()["hero"] == ["5si"]


def test_a_mistake_is_explained_on_a_phone_and_leaves_no_chance_showing(visit):
    address = link("damage", hits=5, minions="1,2,3,4,5,6,7", hero=30)
    player = visit(address, viewport={"width": 360, "height": 740})
    chance = player.page.locator('[data-target="m1"] .fate')
    player.reaches("answered")
    expect(chance).to_be_visible()
    expect(player.button("Add a minion to enemy minions")).to_be_hidden()
    assert player.fits()

    player.field("Health of m2").fill("")
    expect(player.answer).to_contain_text("Give minion m2 a health")
    player.field("Health of m2").fill("-2")
    expect(player.page.locator(".board")).to_contain_text("negative health")
    expect(chance).to_be_hidden()
