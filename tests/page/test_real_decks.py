"""Whole decks of real cards: commanders, advice, sample games and first estimates."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import deckodds
from deckodds.page import answers
from page.player import HUNTER, PHONE, link

DECKS = Path(__file__).parents[2] / "examples" / "decks"
COMMANDER = (DECKS / "commander.txt").read_text(encoding="utf-8")
RAMP = "2 Sol Ring\n2 Harmonize\n6 Forest\n6 Shock"
# The cards whose words reach into the next card's.
SPILLING = """() => [...document.querySelectorAll(".card:not([hidden])")]
    .filter((card) => card.querySelector(".about").offsetHeight > card.offsetHeight)
    .map((card) => card.textContent)"""


def test_a_commander_deck_is_searched_and_its_commander_is_cast(visit):
    player = visit(link("deck", deck=COMMANDER))
    expect(player.page.locator(".deck-name h2")).to_have_text("Tatyova, Benthic Druid")
    expect(player.card("Farseek")).to_contain_text("fetch plains or island")
    assert player.page.evaluate(SPILLING) == []

    player.choose("Leave out")
    player.click_cards("Sol Ring")
    player.shows("98 cards")
    player.press("Undo")
    player.choose("Commander")
    player.click_cards("Aesi, Tyrant of Gyre Strait")
    expect(player.page.locator(".deck-name h2")).to_have_text("Aesi, Tyrant of Gyre Strait")

    # Playing the deck is slow, and only the goal matters from here on.
    player.page.route("**/page/estimate", lambda route: route.abort())
    player.press("Undo", "Draws")
    player.click_cards("Tatyova, Benthic Druid")
    player.field("Find a card").fill("nature")
    expect(player.page.locator(".card:visible")).to_have_count(1)
    player.page.keyboard.press("Enter")
    player.field("How many Nature's Lore").select_option("cast")
    goal = """cast "Tatyova, Benthic Druid" and cast Nature's Lore"""
    expect(player.field("Or type it")).to_have_value(goal)

    player.field("Or type it").fill("4 land in play and cast Sol Ring")
    expect(player.page.locator(".chip option:checked")).to_have_text(["4 in play", "cast"])


def test_sample_games_are_stepped_through(visit):
    asked = {"goal": "cast Harmonize", "game": "magic", "turn": 3}
    player = visit(link(deck=RAMP, **asked))
    player.field("Play my cards’ effects").check()
    player.field("Show sample games").check()
    result = deckodds.odds(RAMP, **asked, effect="all", show_games=5)
    player.sees(result)
    turns = player.page.locator(".turns li")
    expect(turns).to_have_count(1)
    player.press("Next turn")
    expect(turns.last).to_contain_text(result.tables["game_1"][1]["hand"])
    player.press("Next game", "Whole game")
    expect(player.page.locator(".sample h3")).to_have_text(result.tables["game_2"].title)
    expect(turns).to_have_count(len(result.tables["game_2"]))


def test_a_first_estimate_stays_if_no_closer_answer_comes(visit):
    player = visit()
    refusal = json.dumps({"error": {"message": "the question takes too long"}})
    player.page.route("**/page/answer", lambda route: route.fulfill(body=refusal))
    player.follow(link("report", deck=HUNTER))
    player.shows(deckodds.report(HUNTER, quick=True).answer)
    expect(player.answer).to_contain_text("only a first estimate. The question takes too long.")


def test_advice_is_opened_and_what_a_finding_set_is_seen_and_cleared(visit):
    deck = "4 Counterspell\n4 Wrath of God\n27 Ornithopter\n19 Island\n6 Plains"
    player = visit(link("report", deck=deck, game="magic"), **PHONE)
    advice = player.page.locator(".changes li", has_text="more Plains")
    advice.get_by_role("button", name="Open as a question").tap()
    in_use = player.page.get_by_role("list", name="Options in use")
    expect(in_use).to_contain_text("Given that: 4 land")
    expect(in_use).to_contain_text("Plains")
    player.press("Clear Compare with a swap", "Clear goal")
    expect(in_use.locator("li")).to_have_count(0)
    player.press("3 to 6 lands by turn 4")
    player.shows(deckodds.odds(deck, "3 to 6 land", game="magic", turn=4, mulligan="lands").answer)
    assert player.fits()


@pytest.mark.parametrize("name", ["magic.txt", "pokemon.txt", "yugioh.ydk"])
def test_each_counted_finding_opens_with_its_own_figure(name):
    deck = (DECKS / name).read_text(encoding="utf-8")
    findings = answers.answer("report", {"deck": deck, "quick": "true"})["findings"]
    assert len(findings) > 4
    for finding in findings:
        opened = answers.answer(finding["question"]["command"], finding["question"]["fields"])
        assert opened["answer"]["value"] == finding["value"]
