"""Card data: indexing bulk files, what it adds to a deck, and fetching from a loopback server."""

import gzip
import io
import json
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from hearthstone.deckstrings import write_deckstring
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import deckodds
from deckodds import Deck, InputError, LimitError
from deckodds.cards import bulk, fetch, places
from deckodds.core.cards import Card, Entry

HUNTER = Path(__file__).parents[2] / "examples" / "hunter.txt"


def magic(name, type_line, cmc=0, layout="normal", **more):
    lines = type_line.split(" // ")
    if len(lines) > 1:
        faces = zip(name.split(" // "), lines, strict=True)
        more["card_faces"] = [{"name": face, "type_line": line} for face, line in faces]
    return {"name": name, "layout": layout, "type_line": type_line, "cmc": float(cmc), **more}


def stone(id, name, cost, type="MINION", **more):
    return {"dbfId": id, "name": name, "cost": cost, "type": type, "collectible": True, **more}


def poke(id, name, supertype, *subtypes):
    number = id.partition("-")[2]
    return {"id": id, "name": name, "supertype": supertype, "subtypes": subtypes, "number": number}


MAGIC = [
    magic("Bolt", "Instant", 1, oracle_id="real"),
    magic("Bolt", "Token Creature — Elemental", layout="token"),
    magic("Bolt", "Land", oracle_id="joke", set_type="funny"),
    magic("Mystic", "Creature — Elf Druid", 1, produced_mana=["G"]),
    magic("Temple", "Land", produced_mana=["G", "W"], mtgo_id=321),
    magic("Rescue // Ruins", "Sorcery // Land", 3, "modal_dfc", produced_mana=["G"]),
    magic("Search // Sunken City", "Enchantment // Land", 2, "transform", produced_mana=["U"]),
    magic("Turn // Burn", "Instant // Sorcery", 5, "split"),
]
STONE = [
    stone(1, "Bomber", 2),
    stone(2, "Bomber", 2),
    stone(3, "Buzzard", 5, races=["BEAST"]),
    stone(4, "Buzzard", 2, race="BEAST", set="VANILLA"),
    stone(5, "Amalgam", 3, races=["ALL"]),
    stone(6, "The Long Road", 1, "SPELL", mechanics=["QUEST"]),
]
YUGIOH = {
    "data": [
        {
            "id": 1000,
            "name": "White Dragon",
            "type": "Normal Monster",
            "desc": "",
            "race": "Dragon",
            "card_images": [{"id": 1000}, {"id": 1001}],
        },
        {"id": 2000, "name": "Greed", "type": "Spell Card", "desc": "", "race": "Normal"},
    ]
}
POKEMON = {
    "sets/en.json": [{"id": "s1", "ptcgoCode": "ONE"}],
    "cards/en/s1.json": [
        poke("s1-1", "Twin", "Pokémon", "Basic"),
        poke("s1-2", "Twin", "Pokémon", "Stage 1"),
        poke("s1-3", "Pup", "Pokémon", "Basic", "ex"),
        poke("s1-4", "Basic Fire Energy", "Energy", "Basic"),
        poke("s1-5", "Professor", "Trainer", "Supporter"),
    ],
}
EXTRA = """<CardDefs build="{}"><Entity ID="1">
<Tag enumID="185" name="CARDNAME"><enUS>Bomber</enUS><ruRU>Подрывник</ruRU></Tag>
<Tag enumID="48" name="COST" value="{}"/><Tag enumID="202" name="CARDTYPE" value="4"/>
<Tag enumID="200" name="CARDRACE" value="20"/><Tag enumID="2534" name="2534" value="1"/>
<Tag enumID="321" name="COLLECTIBLE" value="1"/></Entity></CardDefs>"""


@pytest.fixture
def add(tmp_path, monkeypatch):
    """An empty cache with no hearthstone extra, and a way to add data to it."""
    monkeypatch.setenv("DECKODDS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(places, "extra_file", lambda: None)

    def add(data, name="cards.json"):
        data = data if isinstance(data, bytes) else json.dumps(data).encode()
        (tmp_path / name).write_bytes(data)
        return deckodds.cards_add(tmp_path / name)

    return add


@pytest.fixture
def extra(add, tmp_path, monkeypatch):
    file = tmp_path / "CardDefs.xml"
    file.write_text(EXTRA.format(1, 2), encoding="utf-8")
    monkeypatch.setattr(places, "extra_file", lambda: file)
    return file


def listing(game, *cards):
    entries = (Entry(Card(card) if isinstance(card, str) else card, 20) for card in cards)
    return Deck(tuple(entries), format="a file", game=game)


def code(*cards):
    return write_deckstring(list(cards), [7], 1)


def assumed(result, key):
    return [item for one in result.assumptions if one.key == key for item in one.value]


def matched(deck, goal, **options):
    return assumed(deckodds.odds(deck, goal, turn=0, **options), "match")


def shown(deck):
    return [
        (row["copies"], row["name"], row["cost"]) for row in deckodds.deck(deck).tables["cards"]
    ]


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(f"top/{name}", json.dumps(data))
    return buffer.getvalue()


JSON_LINES = gzip.compress("\n".join(map(json.dumps, MAGIC)).encode())
SPELLS = listing("magic", "Bolt", "Mystic", "Temple", "Island", "Rescue", "Search", "Turn/Burn")


@pytest.mark.parametrize(
    "data",
    [
        MAGIC,
        {"object": "list", "data": MAGIC},
        JSON_LINES,
        json.dumps(MAGIC, ensure_ascii=False).encode("utf-8-sig"),
        json.dumps(MAGIC, ensure_ascii=False).encode("utf-16"),
    ],
    ids=["array", "page", "gzipped lines", "marked", "utf-16"],
)
def test_scryfall_files_however_they_were_saved(add, data):
    assert add(data).answer.exact == deckodds.cards().answer.exact == len(MAGIC) - 1
    assert matched(SPELLS, "land") == ["Temple", "Island"]


@pytest.mark.parametrize(
    ("goal", "names"),
    [
        ("basic", ["Island"]),
        ("cost:0-1", ["Bolt", "Mystic"]),
        ("type:elf", ["Mystic"]),
        ("type:sorcery", ["Rescue", "Turn/Burn"]),
        ("Sunken City", ["Search"]),
        ("sunken", ["Search"]),
    ],
)
def test_magic(add, goal, names):
    add(MAGIC)
    result = deckodds.odds(SPELLS, goal)
    assert assumed(result, "match") == names
    assert assumed(result, "card_data") == ["Scryfall (cards.json)"]


def test_only_lands_make_mana(add):
    from deckodds.commands.shared.deck import sized

    add(MAGIC)
    makes = {card.name: card.makes for card, _ in sized(SPELLS, None, None).cards if card.makes}
    assert makes == {"Temple": "WG", "Island": "U", "Rescue": "G"}


def test_a_modal_card_is_a_spell_until_it_is_tagged(add):
    add(MAGIC)
    assert any(
        'back is a land: "Rescue"' in text for text in deckodds.odds(SPELLS, "land").warnings
    )
    assert matched(SPELLS, "land", tag="land=Rescue") == ["Temple", "Island", "Rescue"]


def test_the_list_wins_over_the_data(add):
    add(MAGIC)
    deck = listing("magic", Card("Bolt", cost=7), Card("Rescue", types=frozenset({"land"})))
    assert (matched(deck, "cost:7"), matched(deck, "land")) == (["Bolt"], ["Rescue"])


@pytest.mark.parametrize("goal", ["land", "cost:1", "type:instant"])
def test_an_unknown_card_is_named_with_the_remedy(add, goal):
    add(MAGIC)
    deck = listing("magic", "Bolt", "Temple", "Brand New")
    assert matched(deck, "Brand New") == ["Brand New"]
    with pytest.raises(InputError, match=r'"Brand New".*cards lookup'):
        matched(deck, goal)


def test_a_tag_does_not_hide_a_card_that_the_data_lacks(add):
    add(MAGIC)
    result = deckodds.odds(listing("magic", "Rescue", "New Land"), "land", tag="land=Rescue")
    assert any('not to be a "land": "New Land"' in text for text in result.warnings)


def test_a_card_known_only_by_its_heading_is_not_silently_a_no(add):
    add(MAGIC)
    deck = listing("magic", "Mystic", Card("New Elf", types=frozenset({"creature"})))
    assert any('lacks "New Elf"' in text for text in deckodds.odds(deck, "type:elf").warnings)


def test_basic_lands_need_no_data(add):
    deck = "4 Forests, 4 Snow-Covered Island, 4 wastes, 12 land, 8 (1) Elf"
    assert len(matched(deck, "land", game="magic")) == 4
    assert len(matched(deck, "type:land", game="magic")) == 4
    assert len(matched(deck, "basic", game="magic")) == 3
    assert matched(deck, "cost:0-1", game="magic") == ["Elf"]
    swapped = deckodds.odds("1 Forest, 1 (1) Elf", "2 land", seen=2, swap="Elf=Island")
    assert swapped.figures["versus"].exact == 1
    with pytest.raises(InputError, match='known to be a "basic"'):
        matched("4 Forest", "Forest", game="pokemon")


def test_an_inline_list_reads_data_only_for_what_it_lacks(add):
    add(MAGIC)
    assert not assumed(deckodds.odds("4 Temple", "Temple", game="magic"), "card_data")
    assert assumed(deckodds.odds("4 Temple", "land", game="commander"), "card_data")


def test_passcodes_become_names_and_alternate_arts_merge(add):
    deck = listing("yugioh", "1000", "1001", "2000", "3000")
    assert assumed(deckodds.deck(deck), "unnamed") == ["1000", "1001", "2000", "3000"]
    add(YUGIOH)
    assert shown(deck) == [(40, "White Dragon", None), (20, "Greed", None), (20, "3000", None)]
    assert matched(deck, '"1001"') == matched(deck, "dragon") == ["White Dragon"]


def test_reprints_merge_unless_their_costs_differ(add):
    add(STONE)
    deck = code((1, 1), (2, 1), (3, 1), (4, 1), (5, 1))
    assert shown(deck)[:3] == [(2, "Bomber", 2), (1, "Buzzard (3)", 5), (1, "Buzzard (4)", 2)]
    assert matched(deck, "type:beast") == ["Buzzard (3)", "Buzzard (4)", "Amalgam"]


def test_the_other_deck_gets_data_too(add):
    add(STONE)
    result = deckodds.odds("1 Bomber", "Bomber", size=10, seen=1, versus=code((1, 1), (2, 2)))
    assert result.figures["versus"].exact.as_integer_ratio() == (3, 10)
    assert any("HearthstoneJSON" in one.text for one in result.assumptions)


@pytest.mark.parametrize("deck", [code((6, 1), (1, 9)), "# 1x (1) The Long Road\n# 9x (2) Bomber"])
def test_a_quest_starts_in_hand(add, deck):
    add(STONE)
    effects = {row["name"]: row["effect"] for row in deckodds.deck(deck).tables["effects"]}
    assert effects == {"The Long Road": "starts in hand"}


def test_data_shows_a_line_that_the_code_does_not_bear_out(add):
    add(STONE)
    text = f"# 2x (2) Bomber\n# 2x (3) Amalgam\n{code((2, 2), (3, 2))}"
    assert 'disagree about "Amalgam".' in deckodds.deck(text).warnings[1]


def test_pokemon_stages_go_by_printing(add):
    add(zipped(POKEMON), "data.zip")
    rest = "Pup", "Basic {R} Energy", "Professor"

    def twins(*aliases):
        return listing("pokemon", Card("Twin", aliases=frozenset(aliases)), *rest)

    assert matched(twins("ONE 1"), "basic") == ["Twin", "Pup"]
    assert matched(twins("ONE 2"), "type:basic") == ["Pup"]
    assert matched(twins("ONE 2"), "type:stage1") == matched(twins("ONE 2"), "ONE 2") == ["Twin"]
    for unsettled in (twins(), twins("ONE 1", "ONE 2"), twins("ONE 1", "NEW 9")):
        with pytest.raises(InputError, match='"basic": "Twin"'):
            matched(unsettled, "Pup")


def test_a_heading_does_not_say_which_trainers_are_supporters(add):
    deck = listing("pokemon", Card("Professor", types=frozenset({"trainer"})))
    with pytest.raises(InputError, match='not known for "Professor"'):
        matched(deck, "type:supporter")


@pytest.mark.parametrize("part", ["", "cards/en/s1.json"])
def test_pokemon_from_a_folder_or_one_of_its_sets(add, tmp_path, part):
    zipfile.ZipFile(io.BytesIO(zipped(POKEMON))).extractall(tmp_path)
    assert deckodds.cards_add(tmp_path / "top" / part).answer.exact == 5
    deck = listing("pokemon", Card("Jumeau", aliases=frozenset({"ONE 1"})))
    assert matched(deck, "basic") == ["Jumeau"]


def test_the_extra_is_indexed_only_when_needed_and_again_when_it_changes(extra):
    text = "# 9x (2) Подрывник"
    before = deckodds.odds(text, "cost:2", turn=1), deckodds.odds(HUNTER, "Buzzard")
    deckodds.odds("2 Bomber", "Bomber", game="hearthstone")
    assert deckodds.cards().answer.exact == 0
    assert matched(text, "type:undead") == matched(text, "type:beast") == ["Подрывник"]
    after = deckodds.odds(text, "cost:2", turn=1), deckodds.odds(HUNTER, "Buzzard")
    assert [result.tables for result in after] == [result.tables for result in before]
    extra.write_text(EXTRA.format(2, 3), encoding="utf-8")
    assert shown(code((1, 2))) == [(2, "Bomber", 3)]


def test_added_data_comes_before_the_extra(extra, add):
    add([stone(1, "Bomber", 9)])
    assert shown(code((1, 2))) == [(2, "Bomber", 9)]


def test_the_real_extra():
    """Mad Bomber was printed three times. This shares the suite's cache, to index only once."""
    pytest.importorskip("hearthstone_data")
    assert shown(code((762, 1), (69662, 1), (69838, 1))) == [(3, "Mad Bomber", 2)]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (json.dumps(MAGIC).encode()[:-30], "cut short"),
        (JSON_LINES[:-20], "cut short"),
        (b"4 Bolt\n", "not JSON"),
        (b"", "not JSON"),
        ([], "no card data"),
        ({"data": {"Bolt": [{"name": "Bolt"}]}}, "no card data"),
        (zipped({"notes.json": []}), "no card data"),
    ],
    ids=range(7),
)
def test_a_bad_file_changes_nothing(add, data, says):
    add(STONE)
    with pytest.raises(InputError, match=says):
        add(data)
    assert deckodds.cards().answer.exact == len(STONE)


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("name"), inner),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([*MAGIC, *STONE, *YUGIOH["data"], *POKEMON["cards/en/s1.json"]]), st.data())
def test_a_strange_field_gives_cards_or_a_clear_error(add, card, data):
    card = card | {data.draw(st.sampled_from(sorted(card))): data.draw(anything)}
    try:
        assert add([card]).answer.exact == 1
    except InputError as error:
        assert "cards.json" in error.message


def test_an_unreadable_card_is_counted(add):
    assert "1 card" in add([*STONE, stone(9, "Odd", "two")]).warnings[0]


def test_an_interrupted_run_leaves_the_old_index_whole(add, tmp_path):
    add(STONE)
    (tmp_path / "new.json").write_text(json.dumps([stone(n, "New", 9) for n in range(1, 3000)]))

    def interrupt(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bulk.add_file(tmp_path / "new.json", interrupt)
    assert shown(code((1, 2))) == [(2, "Bomber", 2)]


def test_two_processes_at_once_lose_nothing(add, tmp_path):
    commands = []
    for start in (1, 5001):
        file = tmp_path / f"{start}.json"
        file.write_text(json.dumps([stone(n, f"N{n}", 1) for n in range(start, start + 5000)]))
        commands.append([sys.executable, "-m", "deckodds", "cards", "add", file])
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in running] == [0, 0]
    assert deckodds.cards().answer.exact == 10_000


def test_a_damaged_index_is_a_warning_with_its_remedy(add):
    add(MAGIC)
    places.index_path("magic").write_text("not a database, " * 100)
    assert "delete that file" in deckodds.odds(SPELLS, "Bolt").warnings[1]


@pytest.fixture
def service(add, monkeypatch):
    """Stands in for every service, on loopback. `pages` are its answers; `asked`, its requests."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append((self.path, self.headers))
            status, body, *headers = server.pages[self.path]
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | dict(headers)).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.asked, server.pages = [], {}
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(fetch, "URLS", {game: f"{server.url}/{game}" for game in fetch.URLS})
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("game", "cards", "requests"),
    [("commander", 7, 2), ("hearthstone", 6, 1), ("yugioh", 2, 1), ("pokemon", 5, 2)],
)
def test_fetch(service, run, game, cards, requests):
    service.pages = {
        "/magic": (200, {"jsonl_download_uri": f"{service.url}/today"}),
        "/today": (200, JSON_LINES),
        "/hearthstone": (200, STONE),
        "/yugioh": (200, YUGIOH),
        "/pokemon": (302, b"", ("Location", "/zip")),
        "/zip": (200, zipped(POKEMON)),
    }
    assert run("cards", "fetch", game, "--json").json["answer"]["value"] == cards
    assert len(service.asked) == requests
    for _, headers in service.asked:
        assert headers["User-Agent"] == f"deckodds/{deckodds.__version__}"
        assert headers["Accept"].startswith("application/json")


@pytest.mark.parametrize(
    ("game", "page", "says"),
    [
        ("yugioh", (429, b""), "slow down"),
        ("yugioh", (200, b"<html>"), "not JSON"),
        ("yugioh", (200, STONE), "no card data"),
        ("yugioh", (200, YUGIOH, ("Content-Length", 99_999)), "cannot download"),
        ("magic", (200, {}), "where its file is"),
    ],
)
def test_a_failed_fetch_asks_once_and_changes_nothing(service, game, page, says):
    service.pages = {f"/{game}": page}
    with pytest.raises(InputError, match=says):
        deckodds.cards_fetch(game)
    assert (len(service.asked), deckodds.cards().answer.exact) == (1, 0)


def test_fetch_has_a_limit_and_a_list_of_games(service, monkeypatch):
    service.pages = {"/yugioh": (200, YUGIOH)}
    monkeypatch.setattr(fetch, "MOST_BYTES", 10)
    with pytest.raises(LimitError):
        deckodds.cards_fetch("yugioh")
    with pytest.raises(InputError, match="no card data to fetch"):
        deckodds.cards_fetch("pocket")
