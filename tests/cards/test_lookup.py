"""`cards lookup`, against stand-ins for the four services on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

import deckodds
from deckodds import InputError, LimitError
from deckodds.cards import places, services


def spell(name, text="", **more):
    card = {"name": name, "layout": "normal", "type_line": "Sorcery", "cmc": 2.0}
    return card | {"mana_cost": "{1}{U}", "oracle_text": text, **more}


SCRYFALL = [
    spell("Ponder Anew", "Scry 1, then draw two cards."),
    spell("SP//dr Returns"),
    spell("Ebb // Flood Tide", layout="split", card_faces=[spell("Ebb"), spell("Flood Tide")]),
]
POT = {"name": "Pot of Tomorrow", "type": "Spell Card", "race": "Normal", "desc": "Draw 2 cards."}
LORCAST = [
    {"name": "Nemo", "version": version, "cost": cost, "inkwell": True, "type": ["Character"]}
    for version, cost in (("Found at Last Again", 5), ("Found at Last", 2))
]
TCGDEX = {
    "/v2/en/cards": [{"id": id} for id in ("sv04-026", "me09-026", "A1-026")],
    "/v2/en/sets/sv04": {"abbreviation": {"official": "PAR"}},
    "/v2/en/sets/me09": {"abbreviation": {"official": "NEW"}},
    "/v2/en/sets/me09/026": {
        "id": "me09-026",
        "localId": "026",
        "name": "Pikachu",
        "category": "Pokemon",
        "stage": "Basic",
        "hp": 70,
        "abilities": [{"effect": "Once during your turn, you may draw a card."}],
    },
}


def reply(path, query, body):
    if path == "/cards/collection":
        names = [one["name"] for one in body["identifiers"]]
        if len(names) > 75 or any(" // " in name for name in names):
            return 422, {}
        data = [card for card in SCRYFALL if card["name"].partition(" // ")[0] in names]
        return 200, {"data": data[::-1], "not_found": []}
    if path == "/api/v7/cardinfo.php":
        # It answers under another passcode than the one asked for.
        is_asked = "99000111" in query.get("id", [""])[0] or query.get("name") == [POT["name"]]
        return (200, {"data": [POT | {"id": 99000999}]}) if is_asked else (400, {"error": "none"})
    if path == "/v0/cards/search":
        return 200, {"results": LORCAST}
    return (200, TCGDEX[path]) if path in TCGDEX else (404, {})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        url = urlsplit(self.path)
        self.server.asked.append((self.path, body, self.headers))
        status, data = self.server.failure or reply(url.path, parse_qs(url.query), body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(data if isinstance(data, bytes) else json.dumps(data).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def service(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.pauses, server.failure = [], [], None
        for name in places.SERVICES.values():
            monkeypatch.setenv(f"DECKODDS_{name.upper()}", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("DECKODDS_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(services, "pause", server.pauses.append)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def effects(deck, **flags):
    return {row["name"]: row["effect"] for row in deckodds.deck(deck, **flags).tables["effects"]}


MAGIC = "20 Island\n4 Opt\n4 Ponder Anew\n4 Ebb // Flood Tide\n4 SP//dr Returns\n4 Misspelt"


def test_only_unknown_cards_are_asked_for_and_only_when_told(service):
    before = deckodds.deck(MAGIC)
    assert any(
        "Ponder Anew" in one.text and "cards lookup" in one.text for one in before.assumptions
    )
    assert not service.asked
    result = deckodds.cards_lookup(MAGIC)
    ((_, body, headers),) = service.asked
    names = [one["name"] for one in body["identifiers"]]
    assert names == ["Ponder Anew", "Ebb", "SP//dr Returns", "Misspelt"]
    assert headers["User-Agent"].startswith("deckodds/") and "json" in headers["Accept"]
    assert result.answer.exact == deckodds.cards().answer.exact == 3
    assert '"Misspelt"' in result.warnings[0]
    assert effects(MAGIC)["Ponder Anew"] == "its cost, scry 1, draw 2"
    deckodds.cards_lookup(MAGIC)
    assert service.asked[-1][1] == {"identifiers": [{"name": "Misspelt"}]}


def test_a_known_deck_asks_nothing(service):
    assert deckodds.cards_lookup("20 Island\n4 Opt").answer.exact == 0
    assert not service.asked


def test_scryfalls_limits(service):
    deckodds.cards_lookup("".join(f"1 Newt No{n}\n" for n in range(160)), game="magic")
    assert [len(body["identifiers"]) for _, body, _ in service.asked] == [75, 75, 10]
    assert service.pauses == [0.5, 0.5]
    with pytest.raises(LimitError, match="at most 300"):
        deckodds.cards_lookup("".join(f"1 Newt No{n}\n" for n in range(301)), game="magic")


def test_yugioh_by_passcode_and_by_name(service):
    ydk = "#main\n99000111\n99000555\n55144522\n"
    assert '"99000555"' in deckodds.cards_lookup(ydk).warnings[0]
    assert effects(ydk) == {"Pot of Tomorrow": "draw 2", "Pot of Greed": "draw 2"}
    assert deckodds.cards_lookup("3 Nothing Like It, 1 Pot of Tomorrow", game="yugioh").warnings


def test_lorcasts_loose_matches_are_dropped(service):
    result = deckodds.cards_lookup("4 Nemo - Found at Last", game="lorcana")
    assert [row["cost"] for row in result.tables["found"]] == [2]
    assert deckodds.cards().answer.exact == 1


def test_a_new_printing_of_a_pokemon_is_found_by_its_sets_code(service):
    deck = "Pokémon: 4\n4 Pikachu NEW 26\n\nTrainer: 4\n4 Ultra Ball NEW 99"
    assert effects(deck)["Pikachu"] is None
    assert deckodds.cards_lookup(deck).answer.exact == 1
    assert effects(deck)["Pikachu"] == "each turn, draw 1"


@pytest.mark.parametrize(
    ("failure", "says"),
    [
        ((429, {}), "slow down"),
        ((503, {}), "status 503"),
        ((200, b"<html>"), "not card data"),
        ((200, {"data": [{"name": 3}]}), "not card data"),
    ],
)
def test_a_failure_asks_once_and_leaves_the_cache_whole(service, failure, says):
    deckodds.cards_lookup("4 Ponder Anew", game="magic")
    before = places.looked_up_path("magic").read_bytes()
    service.failure = failure
    with pytest.raises(InputError, match=says):
        deckodds.cards_lookup(MAGIC)
    assert len(service.asked) == 2
    assert places.looked_up_path("magic").read_bytes() == before


def test_the_transport_can_be_replaced(service, monkeypatch):
    def offline(method, url, headers, body):
        raise OSError("offline")

    monkeypatch.setattr(services, "send", offline)
    with pytest.raises(InputError, match=r"cannot reach Scryfall .* offline"):
        deckodds.cards_lookup(MAGIC)


@pytest.mark.parametrize(("game", "says"), [(None, "--game"), ("hearthstone", "cards fetch")])
def test_a_game_with_no_service(service, game, says):
    with pytest.raises(InputError, match=says):
        deckodds.cards_lookup("4 Anything", game=game)
