"""Opening a deck, its report, its cards, and undoing."""

import json
from fractions import Fraction
from math import comb

import pytest
from playwright.sync_api import expect

import deckodds
from deckodds.cards import services
from deckodds.page.calls import call
from deckodds.server.page import STATIC
from page.player import BURN, COMBO, HUNTER, link

DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "deck.txt"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
# The full answer is held back until the test lets it through.
HOLD_THE_ANSWER = """() => {
    const usual = window.fetch;
    const held = new Promise((go) => (window.letThrough = go));
    window.fetch = async (address, options) => {
        if (String(address).endsWith("/answer")) await held;
        return usual(address, options);
    };
}"""


def percent(chance):
    return f"{float(chance):.2%}"


def test_a_pasted_list_gets_its_report_and_each_finding_opens_as_a_question(visit):
    player = visit()
    player.field("Deck list").focus()
    player.page.evaluate(HOLD_THE_ANSWER)
    player.paste(HUNTER)
    player.reaches("refining")
    expect(player.headline).to_have_text(str(deckodds.report(HUNTER, quick=True).answer))
    player.page.evaluate("letThrough()")
    report = deckodds.report(HUNTER)
    player.sees(report)
    expect(player.card("Tracking")).to_contain_text("look at 3, take 1")
    findings = report.tables["findings"]
    assert player.texts(".finding strong") == [str(row["value"]) for row in findings]

    player.field("Play my cards’ effects").uncheck()
    counted = deckodds.report(HUNTER, quick=True)
    player.sees(counted)
    for n in (0, -1):
        player.page.locator(".finding").nth(n).click()
        expect(player.page.locator(".finding")).to_have_count(0)
        player.shows(counted.tables["findings"][n]["value"])
        player.page.go_back()
        player.sees(counted)
    player.click_cards("Leeroy Jenkins")
    player.field("Turn").fill("7")
    player.shows("33.33%")


def test_another_deck_is_a_fresh_start_however_it_comes(visit):
    settled = {"size": 99, "game": "magic", "tag": "dog=Timber Wolf", "mulligan": "best"}
    address = link(deck=HUNTER, goal="dog", second="true", **settled)
    player = visit(address)
    other = "4 Wolf\n26 Sheep"

    def is_fresh():
        expect(player.card("Sheep")).to_be_visible()
        player.press("Draws")
        player.is_at("Draws")
        player.click_cards("Wolf")
        expect(player.field("Or type it")).to_have_value("Wolf")
        player.field("Cards seen").fill("5")
        player.shows(percent(1 - Fraction(comb(26, 5), comb(30, 5))))
        assert set(player.linked()) == {"format", "deck", "goal", "seen", "view"}
        player.follow(address)
        expect(player.card("Tracking")).to_be_visible()

    player.press("Mulligan", "Deal a hand")
    player.paste(other)
    player.is_at("Report")
    player.press("Mulligan")
    expect(player.page.locator(".tile")).to_have_count(0)
    is_fresh()
    player.page.evaluate(DROP, list(other.replace("\n", "\r\n").encode("utf-16")))
    is_fresh()
    player.unfold("Edit the list")
    player.field("Deck list").fill(other)
    is_fresh()

    # A small edit is the same deck, and a new version of it can keep its settings.
    player.paste(HUNTER.replace("Tundra Rhino", "Flare"))
    player.press("Keep the last deck’s settings", "Draws")
    player.unfold("Edit the list")
    player.field("Deck list").press("ControlOrMeta+End")
    player.page.keyboard.type("\n# 1x (2) Snipe")
    expect(player.card("Snipe")).to_be_visible()
    expect(player.card("Flare")).to_be_visible()
    assert player.linked()["tag"] == ["dog=Timber Wolf"]


def test_one_undo_crosses_views_and_reloads_and_recent_decks_come_back(visit, origin):
    player = visit(link(deck=HUNTER, goal=COMBO, turn=7))
    expect(player.button("Undo")).to_have_attribute("aria-disabled", "true")
    player.press("Clear goal", "Climbing", "Event", "Traditional Draft")
    expect(player.field("Entry fee")).to_have_value("")
    player.paste("4 Wolf\n26 Sheep")
    expect(player.card("Sheep")).to_be_visible()
    player.press("Damage")
    player.page.reload()
    player.press("Undo")
    player.is_at("Event")
    player.page.keyboard.press("ControlOrMeta+Z")
    expect(player.field("Entry fee")).to_have_value("1500")
    player.press("Undo")
    # 1 - 2 C(28,10)/C(30,10) + C(26,10)/C(30,10)
    player.shows("30.32%")
    player.press("Redo")
    expect(player.field("Or type it")).to_have_value("")
    player.press("Undo")
    player.shows("30.32%")

    later = player.page.context.new_page()
    later.goto(origin)
    expect(later.locator(".shelf").first.locator("strong")).to_have_text(
        ["Hounds Hunter", "Wolf, Sheep"]
    )
    later.get_by_role("button", name="Forget Wolf, Sheep").click()
    expect(later.locator(".shelf").first.locator("strong")).to_have_count(1)
    later.locator(".shelf .choice").first.click()
    later.get_by_role("button", name="Draws").click()
    expect(later.locator(".headline .value")).to_have_text("30.32%")


def test_cards_are_tagged_by_clicks_and_a_wrong_file_changes_nothing(visit):
    listed = BURN + "\nbuy sleeves\n\nSideboard\n3 Smash to Smithereens"
    player = visit(link("deck", deck=listed))
    player.field("Tag name").fill("fast")
    player.click_cards("Lava Spike", "Goblin Guide", "Lightning Bolt", "Goblin Guide")
    expect(player.card("fast")).to_contain_text("×36")
    player.sees(deckodds.deck(listed, tag="fast=Lava Spike, Lightning Bolt"))

    player.page.evaluate(DROP, list(b"\x89PNG\0\0\0\0\r"))
    expect(player.page.locator("#toast")).to_contain_text("not a text file")
    assert player.linked()["deck"] == [listed]

    for fields, name, wrong in [
        ({"deck": "2 Wolf, 3, 4 Bow"}, "deck", "3"),
        ({"deck": BURN, "tag": ["land=Mountain", "fast=Bolt, Gobiln"]}, "tag", "Gobiln"),
    ]:
        player.follow(link(**fields, goal="Bolt"))
        expect(player.page.locator(f'[data-field="{name}"] mark')).to_have_text(wrong)
        expect(player.page.locator(f'[data-field="{name}"] mark')).to_be_visible()


def spell(name, text):
    facts = {"layout": "normal", "type_line": "Sorcery", "cmc": 1.0, "mana_cost": "{U}"}
    return {"object": "card", "name": name, "oracle_text": text, **facts}


def test_unknown_cards_are_looked_up_or_added_from_a_file(visit, tmp_path, monkeypatch):
    asked = []

    def scryfall(method, url, headers, body):
        asked.extend(card["name"] for card in json.loads(body)["identifiers"])
        return 200, json.dumps({"data": [spell("Ponder Anew", "Draw two cards.")]}).encode()

    def in_this_process(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(body=call(name, route.request.post_data or ""))

    monkeypatch.setenv("DECKODDS_CACHE", str(tmp_path))
    monkeypatch.setattr(services, "send", scryfall)
    player = visit()
    player.page.route(lambda url: "/page/" in url and "vega" not in url, in_this_process)
    player.follow(link("deck", deck="4 Ponder Anew\n4 Think Thrice More\n52 Island", game="magic"))
    unknown = player.page.locator(".unknown")
    expect(unknown).to_contain_text("2 cards not known")
    assert asked == []
    player.press("Look them up")
    expect(player.card("Ponder Anew")).to_contain_text("draw 2")
    assert asked == ["Ponder Anew", "Think Thrice More"]

    chooser = unknown.locator("input[type=file]")
    chooser.set_input_files({"name": "notes.json", "mimeType": "text/json", "buffer": b"[1]"})
    expect(unknown).to_contain_text("notes.json holds no card data", ignore_case=True)
    # It is long enough to be sent in two pieces.
    cards = json.dumps([spell("Think Thrice More", "Draw three cards.") | {"art": "x" * 700_000}])
    chooser.set_input_files({"name": "new.json", "mimeType": "text/json", "buffer": cards.encode()})
    expect(player.card("Think Thrice More")).to_contain_text("draw 3")
    expect(unknown).to_be_hidden()


@pytest.mark.parametrize("phrase", ["Magic", "Commander", "Hearthstone", "Yu-Gi-Oh!", "Pokémon"])
def test_each_example_is_a_whole_deck_of_known_cards(phrase):
    script = (STATIC / "deck" / "examples.js").read_text(encoding="utf-8")
    listed = script.split(f'game: "{phrase}"')[1].split("`")[1]
    deck = "\n".join(line.strip() for line in listed.strip().split("\n"))
    read = json.loads(call("cards", json.dumps({"fields": {"deck": deck}})))
    assert (read["game"]["name"].startswith(phrase), read["unknown"]) == (True, [])
    assert deckodds.report(deck, quick=True).warnings == ()
