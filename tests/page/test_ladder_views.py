"""Climbing: ladders, events and tournaments."""

from pathlib import Path

from playwright.sync_api import expect

import deckodds
from deckodds.rules.ladder import load_ladder
from deckodds.rules.loader import shipped
from page.player import PHONE, link

STANDINGS = (Path(__file__).parents[2] / "examples" / "standings.txt").read_text(encoding="utf-8")


def test_the_slider_moves_the_answer_and_the_link_keeps_the_dated_name(visit):
    player = visit(link("ladder", system="hearthstone", win_rate="0.55", start="d5"))
    slider = player.field("Win rate slider")
    expect(player.field("Win rate")).to_have_value("55")
    # Faster than the answers come, and the last step must still be the one shown.
    for _ in range(10):
        slider.press("ArrowRight")
    player.sees(deckodds.ladder(system="hearthstone", win_rate="60%", start="d5"))
    assert player.linked()["system"] == ["hearthstone-2020"]
    player.choose("Stars a game")
    player.sees(deckodds.ladder(system="hearthstone", win_rate="60%", start="d5", per_game=True))

    for name in shipped("ladder"):
        rules = load_ladder(name)
        player.field("Ladder").select_option(name)
        expect(player.field("From")).to_have_attribute("placeholder", rules.names[0])
        expect(player.field("To")).to_have_attribute("placeholder", rules.top)
        expect(player.field("Star bonus")).to_be_visible(visible=rules.max_bonus > 1)


def test_numbers_are_taken_as_people_type_them(visit):
    player = visit(link("event", wins=2, losses=1, win_rate="50%"))
    player.field("Win rate").fill("70")
    player.field("Entry fee").fill("1,500")
    for prizes in ("0 1,000 3,000", "0, 1,000, 3000", "0,1000,3000"):
        player.field("Prizes, from 0 wins up").fill(prizes)
        # 0.7 x 0.3 x 1000 + 0.7 x 0.7 x 3000 - 1500
        player.sees(
            deckodds.event(wins=2, losses=1, win_rate=0.7, prizes=[0, 1000, 3000], entry=1500)
        )
        expect(player.headline).to_contain_text("180")
        expect(player.field("Prizes, from 0 wins up")).to_have_value(prizes)
    player.field("Win rate").fill("0.5")
    expect(player.answer).to_contain_text("a chance of 0.5%")


def test_matches_swiss_rounds_and_lineups(visit):
    player = visit(link("match", win_rate="60%"))
    # 0.6 x 0.6 x (1 + 2 x 0.4)
    player.shows("64.80%")
    player.choose("Play and draw")
    player.field("On the draw").fill("45")
    player.choose("They do")
    player.sees(deckodds.match(on_play="60%", on_draw="45%", second=True))

    player.press("Swiss")
    player.field("Record so far").fill("4-1")
    player.sees(deckodds.swiss(players=64, win_rate="55%", record="4-1"))
    player.press("Draw in")
    player.field("Standings").fill(STANDINGS)
    player.field("Me").fill("Player C")
    player.sees(deckodds.swiss(standings=STANDINGS, me="Player C", win_rate="50%"))

    player.press("Lineup")
    player.choose("2")
    player.field("Bans").fill("0")
    player.field("My deck 2 against their deck 1").fill("30")
    player.sees(deckodds.lineup(matchups="60%, 45%; 30%, 70%"))


def test_a_records_chance_of_the_cut_is_in_sight_on_a_phone(visit):
    player = visit(link("swiss", players="64", win_rate="55%"), **PHONE)
    player.reaches("answered")
    scroller = player.page.get_by_role("group", name="By final record").bounding_box()
    chance = player.page.get_by_role("cell", name="6.67%").bounding_box()
    assert chance["x"] + chance["width"] <= scroller["x"] + scroller["width"]
