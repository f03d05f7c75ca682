"""The Draws, Mana and Copies views, and the calculator."""

from fractions import Fraction
from math import comb

from playwright.sync_api import expect

import deckodds
from page.player import BURN, COMBO, HUNTER, link

MAGIC = {"deck": BURN, "game": "magic"}

# The first answer is held back, and cannot be called off, until the test lets it through.
HOLD_BACK = """() => {
    const usual = window.fetch;
    window.fetch = async (route, options) => {
        window.fetch = usual;
        const reply = await (await usual(route, {...options, signal: null})).json();
        await new Promise((go) => (window.letThrough = go));
        return {ok: true, json: async () => reply};
    };
}"""


def test_the_calculator_needs_no_deck(visit):
    player = visit()
    player.press("Calculator")
    player.shows(f"{1 - comb(56, 7) / comb(60, 7):.2%}")
    player.press("Yu-Gi-Oh!", "Add a group")
    player.page.keyboard.type("9")
    player.field("How to count, group B").select_option("exactly")
    player.field("Number wanted, group B").fill("2")
    both = Fraction(comb(9, 2) * (comb(31, 3) - comb(27, 3)), comb(40, 5))
    player.shows(f"{float(both):.2%}")
    player.choose("Any of them")
    either = 1 - Fraction(comb(36, 5) - comb(9, 2) * comb(27, 3), comb(40, 5))
    player.shows(f"{float(either):.2%}")
    visit(player.address()).shows(f"{float(either):.2%}")

    player.field("Copies, group A").fill("32")
    expect(player.page.locator('[data-field="group"]')).to_contain_text("41 copies in all")
    player.press("Remove group B")
    player.field("Deck size").fill("1,500")
    player.shows(f"{1 - comb(1468, 5) / comb(1500, 5):.2%}")

    player.press("Coloured sources")
    player.field("Lands").fill("24")
    player.sees(deckodds.mana(cost="1WW", lands=24))


def test_clicks_build_groups_that_can_be_seen(visit):
    player = visit(link(deck=HUNTER, turn=5))
    typed = player.field("Or type it")
    player.click_cards("Starving Buzzard")
    player.press("Or another card, in place of Starving Buzzard")
    player.click_cards("Tracking")
    player.press("And another card")
    player.click_cards("Unleash the Hounds")
    expect(typed).to_have_value("(Starving Buzzard or Tracking) and Unleash the Hounds")
    # 1 - (C(26,8) + C(28,8) - C(24,8)) / C(30,8)
    player.shows("32.77%")
    any_of = player.page.get_by_role("group", name="Any of").locator(".name")
    expect(any_of).to_have_text(["Starving Buzzard", "Tracking"])

    player.press("Or another combination")
    player.click_cards("Timber Wolf", "Timber Wolf", "Houndmaster")
    player.field("How many Houndmaster").select_option("none")
    player.press("Remove Tracking")
    goal = "(Starving Buzzard and Unleash the Hounds) or (2 Timber Wolf and no Houndmaster)"
    expect(typed).to_have_value(goal)
    player.sees(deckodds.odds(HUNTER, goal, turn=5))

    # What was typed keeps its meaning when a click adds to it.
    typed.fill("Timber Wolf or 2 (Tracking + Houndmaster) by turn 3")
    player.click_cards("Arcane Shot")
    goal = "(Timber Wolf or 2 (Tracking + Houndmaster) by turn 3) and Arcane Shot"
    expect(typed).to_have_value(goal)


def test_a_click_keeps_its_meaning(visit):
    unknown = "4 Aaa\n4 Bbb\n52 Ccc"
    player = visit(link(deck=unknown, game="pokemon", turn=1))
    player.click_cards("Aaa")
    player.reaches("refused")
    player.click_cards("Bbb")
    expect(player.field("Or type it")).to_have_value("Aaa and Bbb")
    player.press("Mark the basic cards")
    player.click_cards("Aaa")
    player.sees(deckodds.odds(unknown, "Aaa and Bbb", game="pokemon", turn=1, tag="basic=Aaa"))

    study = f'format = 1\ndeck = """\n{HUNTER}"""\n[goals]\ncombo = "{COMBO}"\ndog = "Timber Wolf"'
    player.paste(study)
    player.is_at("Draws")
    player.press("Mulligan", "combo")
    hand = ["Tracking", "Unleash the Hounds", "Houndmaster"]
    player.click_cards(*hand)
    player.sees(deckodds.mulligan(study, "combo", turn="1-5", opening=hand))


def test_when_always_agrees_with_the_answer(visit):
    player = visit(link(deck=HUNTER, goal="Leeroy Jenkins"))
    label = player.page.locator(".headline .label")
    expect(label).to_have_text("Chance by turn 10")
    expect(player.field("Turn")).to_have_attribute("placeholder", "10")
    player.field("Turn").fill("3")
    player.choose("Opening hand")
    player.shows("10.00%")
    expect(label).to_have_text("Chance in the opening hand")
    player.choose("By cards seen")
    expect(label).to_have_text("Chance in 10 cards")
    player.field("Cards seen").fill("")
    expect(player.answer).to_have_text("Say how many cards you see.")
    player.choose("By turn")
    player.shows("20.00%")

    player.follow(link(deck="4 Wolf\n26 Sheep", goal="Wolf"))
    expect(label).to_have_text("Chance in 15 cards")
    expect(player.page.get_by_role("radio", name="By cards seen")).to_be_checked()
    player.choose("By turn")
    expect(player.answer).to_contain_text("Choose the game")


def test_a_mistake_is_a_sentence_and_leaves_nothing_of_the_last_answer(visit):
    deck = "2 🐺 Wolf\n2 Buzzard\n20 Sheep"
    player = visit(link(deck=deck, game="hearthstone", goal="Wolf"))
    expect(player.page.locator(".warnings")).to_contain_text("24 cards")
    typed = player.field("Or type it")
    typed.fill("🐺 Wolf and Buzard")
    player.reaches("refused")
    assert player.texts("mark") == ["Buzard"]
    expect(typed).to_have_accessible_description(
        'This deck has no card or tag called "Buzard". Closest match: "Buzzard". Use it'
    )
    expect(player.page.locator(".headline, .warnings")).to_have_count(0)
    player.press("Use it")
    player.sees(deckodds.odds(deck, "🐺 Wolf and Buzzard", game="hearthstone"))

    player.unfold("Edit the list")
    player.field("Deck size").fill("10")
    expect(player.answer).to_contain_text("Give a deck size of 24 or more, or leave it out.")
    player.press("Go to Deck size")
    expect(player.field("Deck size")).to_be_focused()


def test_undoing_a_draw_puts_a_known_card_back_on_top(visit):
    player = visit(link(deck=HUNTER, goal=COMBO, turn=5))
    player.choose("Mid-game")
    player.click_cards("Timber Wolf", "Starving Buzzard", "Timber Wolf")
    expect(player.card("Timber Wolf")).to_be_disabled()
    expect(player.page.locator(".headline")).to_contain_text("2/27")
    player.field("Known on top").fill("Unleash the Hounds")
    player.page.keyboard.press("Escape")
    player.click_cards("Unleash the Hounds")
    expect(player.field("Known on top")).to_have_value("")
    player.press("Undo")
    expect(player.field("Known on top")).to_have_value("Unleash the Hounds")
    expect(player.card("Unleash the Hounds")).to_contain_text("×2")
    player.shows("100%")
    player.choose("By turn")
    player.sees(deckodds.odds(HUNTER, COMBO, turn=5))


def test_effects_are_played_by_a_switch_or_card_by_card(visit):
    player = visit(link(deck=HUNTER, goal=COMBO, turn=3))
    player.choose("Effect")
    player.click_cards("Tracking")
    expect(player.field("Play my cards’ effects")).to_be_checked()
    player.click_cards("Timber Wolf")
    player.page.keyboard.type("draw 1")
    effects = ["Tracking", "Timber Wolf: draw 1"]
    player.sees(deckodds.odds(HUNTER, COMBO, turn=3, effect=effects))
    expect(player.card("Timber Wolf")).to_contain_text("draw 1")
    player.field("Play my cards’ effects").uncheck()
    player.sees(deckodds.odds(HUNTER, COMBO, turn=3))
    player.field("Play my cards’ effects").check()
    player.sees(deckodds.odds(HUNTER, COMBO, turn=3, effect=effects))


def test_mulligan_rules_comparisons_and_simulation(visit):
    asked = {**MAGIC, "goal": "Goblin Guide and 2 land", "turn": 2}
    player = visit(link(**asked))
    player.unfold("More options")
    player.field("Compare with a swap").fill("1 Lava Spike=Mountain")
    player.sees(deckodds.odds(**asked, swap="1 Lava Spike=Mountain"))
    player.field("Compare with a swap").fill("")
    player.field("Mulligan").select_option("My own rule…")
    player.field("Mulligan rule").fill("keep if guide")
    player.page.keyboard.press("Escape")
    player.field("Smallest hand to keep").fill("5")
    player.field("Games to simulate").fill("2,000")
    player.reaches("answered")
    seed = int(player.linked()["seed"][0])
    asked |= {"mulligan": "keep if guide", "down_to": 5}
    player.sees(deckodds.odds(**asked, simulate=2000, seed=seed))
    expect(player.page.locator(".headline")).to_contain_text("simulated: 95% interval")
    assert player.linked()["mulligan"] == ["keep if Goblin Guide"]


def test_copies_are_tried_within_the_games_limit(visit):
    player = visit(link("tune", deck=HUNTER, goal=COMBO, turn=5))
    player.click_cards("Starving Buzzard")
    player.field("Chance wanted").fill("15")
    player.sees(deckodds.tune(HUNTER, COMBO, turn=5, vary="Starving Buzzard=0-2", chance="15%"))
    player.press("Mana")
    expect(player.answer).to_contain_text("only in Magic")


def test_a_late_reply_is_dropped_and_a_lost_server_is_tried_again(visit):
    player = visit(link(deck=HUNTER, goal=COMBO))
    player.reaches("answered")
    expect(player.page.locator(".chip")).to_have_count(2)
    player.page.evaluate(HOLD_BACK)
    player.field("Turn").fill("2")
    player.page.wait_for_function("() => window.letThrough")
    player.field("Turn").fill("7")
    player.reaches("answered")
    player.page.evaluate("() => new Promise((done) => { letThrough(); setTimeout(done); })")
    player.sees(deckodds.odds(HUNTER, COMBO, turn=7))

    player.page.route("**/page/estimate", lambda route: route.abort(), times=1)
    player.field("Turn").fill("3")
    expect(player.answer).to_contain_text("The server does not answer")
    player.press("Try again")
    player.sees(deckodds.odds(HUNTER, COMBO, turn=3))
