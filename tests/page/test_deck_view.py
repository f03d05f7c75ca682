import pytest
from playwright.sync_api import expect

import deckodds
from page.player import BURN, HUNTER, link

DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "deck.txt"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_a_pasted_list_is_shown_as_read_and_tagged_by_clicks(visit):
    player = visit()
    player.press("Deck")
    player.sees(deckodds.deck(HUNTER))
    listed = BURN + "\nbuy sleeves\n\nSideboard\n3 Smash to Smithereens"
    player.field("Deck list").fill(listed)
    player.sees(deckodds.deck(listed))
    expect(player.page.locator('[data-table="skipped"]')).to_contain_text("buy sleeves")

    player.field("Tag name").fill("land")
    player.click_cards("Mountain", "Goblin Guide", "Sacred Foundry", "Goblin Guide")
    player.sees(deckodds.deck(listed, tag="land=Mountain, Sacred Foundry"))
    expect(player.tag("land")).to_contain_text("×20")


def test_a_file_is_dropped_or_opened_however_it_was_saved(visit):
    player = visit()
    player.reaches("answered")
    saved = BURN.replace("Lava Spike", "Lim-Dûl’s Vault")
    player.page.evaluate(DROP, list(saved.replace("\n", "\r\n").encode("utf-16")))
    expect(player.card("Lim-Dûl’s Vault")).to_be_visible()
    # The example's goal would only be an error in this deck.
    expect(player.answer).to_contain_text("Click a card in your deck")
    assert player.linked()["deck"] == [saved]

    picture = {"name": "deck.png", "mimeType": "image/png", "buffer": b"\x89PNG\0\0\0\0\r"}
    player.page.locator("input[type=file]").set_input_files(picture)
    expect(player.page.locator("#toast")).to_contain_text("not a text file")
    assert player.linked()["deck"] == [saved]


def test_a_paste_outside_any_field_replaces_the_list_and_back_undoes_it(visit):
    player = visit()
    player.reaches("answered")
    player.page.evaluate("list => navigator.clipboard.writeText(list)", BURN)
    player.page.keyboard.press("ControlOrMeta+V")
    expect(player.card("Goblin Guide")).to_be_visible()
    player.page.go_back()
    expect(player.card("Timber Wolf")).to_be_visible()
    expect(player.headline).to_have_text("46.16%")


def test_a_view_needs_no_deck_and_no_code_of_its_own(visit, origin):
    player = visit(link("deck"))
    view = '{command: "games", title: "Games", heading: "Which games?", controls: () => []}'
    module = {"body": f"export const VIEWS = [{view}];", "content_type": "text/javascript"}
    player.page.route("**/views/index.js", lambda route: route.fulfill(**module))
    player.page.goto(f"{origin}/?again{link('games')}")
    player.sees(deckodds.games())
    expect(player.page.locator("#deck")).to_be_hidden()


@pytest.mark.parametrize(
    ("fields", "name", "wrong"),
    [
        ({"deck": "2 Wolf, 3, 4 Bow"}, "deck", "3"),
        ({"deck": BURN, "tag": ["land=Mountain", "fast=Bolt, Gobiln"]}, "tag", "Gobiln"),
        ({"deck": BURN, "size": "sixty"}, "size", "sixty"),
    ],
)
def test_a_mistake_in_the_deck_is_unfolded_and_underlined(visit, fields, name, wrong):
    player = visit(link(**fields, goal="Bolt"))
    player.reaches("refused")
    mark = player.page.locator(f'[data-field="{name}"] mark')
    expect(mark).to_be_visible()
    expect(mark).to_have_text(wrong)
