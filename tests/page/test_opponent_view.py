"""The Opponent view."""

from fractions import Fraction
from math import comb

from playwright.sync_api import expect

import deckodds
from page.player import COMBO, HUNTER, link


def test_nothing_said_of_the_opponent_touches_my_deck(visit):
    mine = {"goal": COMBO, "turn": 4, "effect": "Tracking"}
    player = visit(link(deck=HUNTER, **mine))
    player.press("Opponent")
    player.field("Deck list").focus()
    player.paste("2 Wolf\n28 Sheep")
    player.field("Game").select_option("hearthstone")
    player.field("They go second").check()
    player.click_cards("Wolf")
    theirs = {"game": "hearthstone", "second": True, "played": "Wolf by turn 1"}
    player.sees(deckodds.opponent("2 Wolf\n28 Sheep", turn=1, **theirs))
    player.press("My deck")
    player.sees(deckodds.odds(HUNTER, **mine))


def test_evidence_moves_the_chance_and_is_undone_step_by_step(visit):
    player = visit(link("opponent", deck=HUNTER, goal=COMBO, turn=1))
    player.field("Cards tossed").select_option("2")
    player.click_cards("Timber Wolf")
    player.press("Next turn", "Next turn", "Other card played")
    asked = {"tossed": 2, "turn": 3, "played": "Timber Wolf by turn 1, other by turn 3"}
    player.sees(deckodds.opponent(HUNTER, COMBO, **asked))
    player.field("Discarded at random").press_sequentially("9 other")
    expect(player.page.locator('[data-field="discarded"]')).to_contain_text("cannot happen")
    player.press("Undo", "New game")
    player.sees(deckodds.opponent(HUNTER, COMBO, turn=1))
    player.press("Packs", "Undo", "Undo", "Undo")
    player.sees(deckodds.opponent(HUNTER, COMBO, tossed=2, turn=2, played="Timber Wolf by turn 1"))


def test_a_pass_stays_at_the_cards_seen_when_it_happened(visit):
    player = visit(link("opponent", deck=HUNTER, goal="Unleash the Hounds", turn=3))
    player.choose("Cards seen")
    expect(player.field("Cards that they have seen")).to_have_value("6")
    player.choose("Passed")
    player.click_cards("Unleash the Hounds")
    player.press(*["They drew"] * 4)
    # They had it in 6 cards and passed, 30% of the time, or they did not have it.
    by_6, by_10 = (1 - Fraction(comb(28, seen), comb(30, seen)) for seen in (6, 10))
    passed = by_6 * Fraction(3, 10)
    holds = f"{float((passed + by_10 - by_6) / (passed + 1 - by_6)):.2%}"
    player.shows(holds)
    for way, label, value in [
        ("Deck left", "Cards left in their deck", "20"),
        ("Turns", "Their turn", "7"),
    ]:
        player.choose(way)
        expect(player.field(label)).to_have_value(value)
        player.shows(holds)
