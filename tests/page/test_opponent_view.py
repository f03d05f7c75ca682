"""The Opponent view."""

from playwright.sync_api import expect

import deckodds
from page.player import COMBO, HUNTER, link


def test_evidence_moves_the_chance_and_is_undone_step_by_step(visit):
    player = visit(link("opponent", deck=HUNTER, goal=COMBO, turn=1))
    expect(player.button("Undo")).to_be_disabled()
    player.field("Cards tossed").select_option("2")
    player.click_cards("Timber Wolf")
    player.press("Next turn", "Next turn", "They played another card")
    player.page.get_by_role("radio", name="Pass").check()
    player.click_cards("Unleash the Hounds")
    asked = {"tossed": 2, "turn": 3, "played": "Timber Wolf by turn 1, other by turn 3"}
    player.sees(
        deckodds.opponent(HUNTER, COMBO, **asked, passed="Unleash the Hounds on turn 3: 70%")
    )
    player.sees_charts()

    player.field("Discarded at random").press_sequentially("9 other")
    expect(player.page.locator('[data-field="discarded"]')).to_contain_text("cannot happen")
    player.press("Undo", "Undo")
    player.sees(deckodds.opponent(HUNTER, COMBO, **asked))
    player.press("New game")
    player.sees(deckodds.opponent(HUNTER, COMBO, turn=1))
    player.press("Undo", "Undo", "Undo")
    player.sees(deckodds.opponent(HUNTER, COMBO, tossed=2, turn=2, played="Timber Wolf by turn 1"))


def test_with_no_goal_every_card_is_ranked(visit):
    player = visit(link("opponent", deck=HUNTER, turn=4))
    player.click_cards("Leeroy Jenkins")
    expect(player.card("Leeroy Jenkins")).to_have_attribute("aria-disabled", "true")
    player.sees(deckodds.opponent(HUNTER, turn=4, played="Leeroy Jenkins by turn 4"))
