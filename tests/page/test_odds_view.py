from playwright.sync_api import expect

import deckodds
from page.player import BURN, COMBO, HUNTER, link

MAGIC = {"deck": BURN, "game": "magic", "tag": "land=Mountain, Sacred Foundry"}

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


def test_it_opens_on_a_worked_example(visit):
    player = visit()
    player.sees(deckodds.odds(HUNTER, COMBO))
    player.field("Turn").fill("1-7")
    player.sees(deckodds.odds(HUNTER, COMBO, turn="1-7"))
    # 1 - 2 C(28,10)/C(30,10) + C(26,10)/C(30,10)
    expect(player.page.locator(".headline")).to_contain_text("30.32%554/1827")
    player.sees_charts()
    player.page.locator(".chart .mark-symbol path").last.hover()
    expect(player.page.locator("#tooltip")).to_contain_text("30.32%")


def test_clicks_build_a_goal(visit):
    player = visit(link(**MAGIC))
    player.reaches("incomplete")
    player.card("Goblin Guide").click()
    player.tag("land").click()
    player.tag("land").click()
    player.field("or").check()
    player.card("Lightning Bolt").click()
    player.field("Going second").check()
    goal = "Goblin Guide and 2 land or Lightning Bolt"
    expect(player.field("Goal")).to_have_value(goal)
    player.sees(deckodds.odds(**MAGIC, goal=goal, second=True))
    player.click_cards(*["Goblin Guide"] * 4)
    expect(player.field("Goal")).to_have_value("2 land or Lightning Bolt")


def test_a_mistake_is_underlined_and_leaves_no_number_standing(visit):
    player = visit(link(deck="2 🐺 Wolf, 2 Buzzard", game="hearthstone", goal="Wolf"))
    player.reaches("answered")
    player.field("Goal").fill("🐺 Wolf and Buzard")
    player.reaches("refused")
    assert player.texts("mark") == ["Buzard"]
    expect(player.field("Goal")).to_have_accessible_description(
        'This deck has no card or tag called "Buzard". Closest match: "Buzzard". Use it'
    )
    expect(player.headline).to_have_count(0)
    player.press("Use it")
    player.sees(deckodds.odds("2 🐺 Wolf, 2 Buzzard", "🐺 Wolf and Buzzard", game="hearthstone"))


def test_a_remedy_leads_to_its_controls(visit):
    player = visit(link(deck=BURN, goal="Bolt and 2 land"))
    player.page.locator(".problem").get_by_role("button", name="Tags").first.click()
    expect(player.field("Tags")).to_be_focused()
    expect(player.field("Tag name")).to_have_value("land")
    player.click_cards("Sacred Foundry", "Mountain")
    player.sees(deckodds.odds(BURN, "Bolt and 2 land", tag="land=Sacred Foundry, Mountain"))


def test_cards_are_clicked_as_they_are_drawn(visit):
    player = visit()
    player.field("Turn").fill("5")
    player.field("Draw").check()
    player.click_cards("Timber Wolf", "Starving Buzzard", "Timber Wolf", "Tracking")
    player.press("Undo last draw")
    expect(player.card("Timber Wolf")).to_be_disabled()
    expect(player.card("Starving Buzzard")).to_contain_text("1 left")
    player.field("More draws").fill("1")
    hand = "Timber Wolf, Starving Buzzard, Timber Wolf"
    player.sees(deckodds.odds(HUNTER, COMBO, hand=hand, draws=1))
    expect(player.page.locator(".headline")).to_contain_text("2/27")
    player.field("By turn").check()
    player.sees(deckodds.odds(HUNTER, COMBO, turn=5))


def test_given_comparisons_and_the_working(visit):
    player = visit()
    player.field("By cards").check()
    player.more_options()
    player.field("Show the working").check()
    player.field("Show the formula").check()
    asked = {"seen": 10, "explain": True, "formula": True}
    player.sees(deckodds.odds(HUNTER, COMBO, **asked))
    player.field("Show the formula").uncheck()
    player.field("Given that").fill("no Tundra Rhino")
    player.field("Compare with a swap").fill("1 Tracking=Starving Buzzard")
    asked |= {"formula": False, "given": "no Tundra Rhino"}
    player.sees(deckodds.odds(HUNTER, COMBO, **asked, swap="1 Tracking=Starving Buzzard"))
    player.field("Compare with a swap").fill("")
    other = "1 Starving Buzzard, 2 Unleash the Hounds"
    player.field("Compare with another deck").fill(other)
    player.sees(deckodds.odds(HUNTER, COMBO, **asked, versus=other))


def test_mulligan_policies_and_simulation(visit):
    asked = {**MAGIC, "goal": "Goblin Guide and 2 land", "turn": 2}
    player = visit(link(**asked))
    player.reaches("answered")
    player.field("Mulligan").select_option("By lands")
    player.sees(deckodds.odds(**asked, mulligan="lands"))
    player.field("Mulligan").select_option("My own rule…")
    player.field("Mulligan rule").fill("keep if guide")
    player.page.keyboard.press("Escape")
    player.more_options()
    player.field("Mulligan down to").fill("5")
    player.field("Put back first").fill("other, land")
    player.field("Simulate").fill("2,000")
    player.reaches("answered")
    seed = int(player.linked()["seed"][0])
    asked |= {"mulligan": "keep if guide", "down_to": 5, "put_back": "other, land"}
    player.sees(deckodds.odds(**asked, simulate=2000, seed=seed))
    expect(player.page.locator(".headline")).to_contain_text("simulated: 95% interval")
    assert player.linked()["mulligan"] == ["keep if Goblin Guide"]


def test_a_late_reply_never_overwrites_a_newer_one(visit):
    player = visit()
    player.reaches("answered")
    player.page.evaluate(HOLD_BACK)
    player.field("Turn").fill("2")
    player.page.wait_for_function("() => window.letThrough")
    player.field("Turn").fill("7")
    player.reaches("answered")
    player.page.evaluate("() => new Promise((done) => { letThrough(); setTimeout(done); })")
    player.sees(deckodds.odds(HUNTER, COMBO, turn=7))
    assert player.linked()["turn"] == ["7"]


def test_a_server_that_is_gone_is_said_and_tried_again(visit):
    player = visit()
    player.reaches("answered")
    player.page.route("**/page/answer", lambda route: route.abort(), times=1)
    player.field("Turn").fill("3")
    expect(player.answer).to_contain_text("The server does not answer")
    player.press("Try again")
    player.sees(deckodds.odds(HUNTER, COMBO, turn=3))
