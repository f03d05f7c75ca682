"""One player's visits to the site. The tests share a browser, and each also runs by itself."""

import gzip
import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

import deckodds
from deckodds.page.calls import call
from page.player import BURN, COMBO, HUNTER, Player, link
from page.test_my_deck import DROP, spell

# One process builds the site, once.
pytestmark = pytest.mark.xdist_group("site")

ROOT = Path(__file__).parents[2]
SIMPLE = {"deck": "4 A, 56 B", "goal": "A", "game": "magic", "turn": "3"}
STANDINGS = (ROOT / "examples" / "standings.txt").read_text(encoding="utf-8").strip()
PLAYED = {"deck": "4 A, 4 T, 52 B", "effect": ["T: draw 2"]}
# Each with the view that it opens. Some run trials, which a 32-bit machine could deal otherwise.
QUESTIONS = [
    ("report", "report", {"deck": BURN, "game": "magic"}),
    ("odds", "odds", {"deck": HUNTER, "goal": COMBO, "turn": "5", "effect": ["Tracking"]}),
    ("odds", "odds", SIMPLE | {"mulligan": "best", "simulate": 5000, "seed": 2**40}),
    ("odds", "odds", SIMPLE | PLAYED | {"simulate": 3000, "seed": 1}),
    ("mulligan", "mulligan", {"deck": HUNTER, "goal": COMBO, "turn": "5"}),
    ("curve", "curve", {"deck": HUNTER, "costs": "1-3"}),
    ("mana", "mana", {"deck": BURN, "game": "magic"}),
    ("tune", "tune", SIMPLE | {"deck": "4 A", "vary": ["A=2-6"]}),
    ("deck", "deck", {"deck": HUNTER}),
    ("sources", "mana", {"cost": "1WW", "size": 60, "lands": 25}),
    ("opponent", "opponent", {"deck": HUNTER, "goal": COMBO, "turn": "5", "tossed": 2}),
    ("damage", "damage", {"hits": 12, "minions": "6", "hero": "30"}),
    ("ladder", "ladder", {"system": "hearthstone", "win_rate": "55%", "start": "d5"}),
    ("event", "event", {"wins": 7, "losses": 3, "win_rate": "60%"}),
    ("match", "match", {"best_of": 3, "win_rate": "60%"}),
    ("swiss", "swiss", {"players": 16, "win_rate": "55%"}),
    ("draw in", "swiss", {"standings": STANDINGS, "me": "Player E", "win_rate": "50%"}),
    ("lineup", "lineup", {"matchups": "60%, 45%; 35%, 70%"}),
    ("packs value", "packs value", {"preset": "simple", "packs": 10}),
    ("packs open", "packs open", {"preset": "hearthstone", "packs": 100, "seed": 1}),
    ("packs wait", "packs wait", {"hit_rate": "5%", "pity": 40}),
    ("packs collect", "packs collect", {"rates": "common=100%", "pack_size": 1, "set": "10"}),
]
MODULE = 'name => import(new URL(name, document.querySelector("script").src))'
CALL = f"""async ([route, body, patience]) => {{
    const {{ call }} = await ({MODULE})("server.js");
    return call(route, body, patience ? AbortSignal.timeout(patience) : undefined);
}}"""


class Visitor(Player):
    def ask(self, command, fields):
        """Follows a link without loading the page again, and sees the library's figures."""
        self.follow(link(command, **fields))
        self.sees_figures(command, fields)

    def sees_figures(self, command, fields):
        self.sees(getattr(deckodds, command.replace(" ", "_"))(**fields))

    def sees_a_chart(self):
        expect(self.page.locator('.chart[aria-busy="false"] svg').first).to_be_visible()

    def call(self, route, body, patience_ms=None):
        return self.page.evaluate(CALL, [route, body, patience_ms])

    def is_kept_for_offline(self):
        self.page.wait_for_function("() => navigator.serviceWorker.controller")


@pytest.fixture(scope="module")
def first_visit(profile, host):
    """The visitor, and the files that they had been sent when their first answer was drawn."""
    visitor = Visitor(profile.new_page())
    host.let_go.clear()
    visitor.page.goto(host.address)
    # The page takes typing while Python is still on its way.
    visitor.press("Calculator")
    visitor.field("Cards drawn").fill("8")
    expect(visitor.page.locator("#progress")).to_contain_text("Loading Python")
    host.let_go.set()
    # 1 - C(56,8)/C(60,8)
    visitor.shows("44.48%")
    asked = list(host.asked)
    visitor.sees_a_chart()
    return visitor, {*asked, *(path for path in host.asked if path.endswith("vega.js"))}


@pytest.fixture
def visitor(first_visit, profile, host, scryfall):
    yield first_visit[0]
    host.unreachable = scryfall.unreachable = None
    faults, profile.faults[:] = list(profile.faults), []
    assert faults == []


def test_little_comes_before_the_first_answer(first_visit, host):
    files = [host.root / path.lstrip("/") for path in first_visit[1]]
    sizes = [len(gzip.compress(file.read_bytes(), 1)) for file in files if file.is_file()]
    assert 5e6 < sum(sizes) < 9e6
    assert not re.search("parts/(numpy|flint|magic|hearth|standard_)", " ".join(first_visit[1]))


@pytest.mark.parametrize(("view", "command", "fields"), QUESTIONS, ids=[q[0] for q in QUESTIONS])
def test_each_view_has_the_librarys_figures(visitor, view, command, fields):
    visitor.ask(command, fields)
    expect(visitor.page.locator("#work")).to_have_attribute("data-view", view)


def test_the_calculator_takes_any_goal(visitor):
    visitor.press("Calculator", "Any goal")
    given = {"deck": "24 land, 8 ramp", "game": "magic", "goal": "3 land and ramp", "turn": "1-5"}
    visitor.sees_figures("odds", given)


def test_every_view_is_asked(visitor):
    views = visitor.page.evaluate(f"""async () => {{
        const {{ VIEWS }} = await ({MODULE})("views/index.js");
        return VIEWS.map((view) => view.id ?? view.command);
    }}""")
    assert set(views) == {"quick", "any goal", *(view for view, _, _ in QUESTIONS)}


def test_nothing_is_loaded_from_another_host(visitor, profile, host, scryfall):
    visitor.ask("odds", SIMPLE)
    ours = (host.address, f"blob:{host.origin}/", f"{scryfall.origin}/")
    assert [url for url in profile.requested if not url.startswith(ours)] == []


def test_a_new_question_cancels_a_slow_one_and_python_lives_on(visitor):
    visitor.ask("odds", SIMPLE | PLAYED | {"simulate": 10, "seed": 1})
    [python] = visitor.page.workers
    slow = SIMPLE | PLAYED | {"effect": "T: draw 2", "simulate": "1000000"}
    reply = visitor.call("answer", {"command": "odds", "fields": slow}, patience_ms=300)
    assert "cancelled" in reply["error"]["message"]
    visitor.ask("odds", SIMPLE)
    assert visitor.page.workers == [python]


def test_files_are_saved_and_opened(visitor):
    visitor.ask("odds", SIMPLE)
    asked = json.dumps({"command": "odds", "fields": SIMPLE})
    assert visitor.download("CSV").decode() == json.loads(call("answer", asked))["csv"]
    assert visitor.download("PNG").startswith(b"\x89PNG")
    assert b"<svg" in visitor.download("SVG")
    study = visitor.download("Study")
    assert tomllib.loads(study.decode()) == tomllib.loads(json.loads(call("study", asked))["text"])

    cockatrice = (
        '<cockatrice_deck version="1"><zone name="main"><card number="60" name="Island"/></zone>'
        "</cockatrice_deck>"
    )
    for content, card in [
        (cockatrice.encode(), "Island"),
        ("4 Été\n26 Forêt".encode("cp1252"), "Été"),
        (study, "A"),
    ]:
        visitor.page.evaluate(DROP, list(content))
        expect(visitor.card(card)).to_be_visible()


def test_a_deck_code_with_unknown_cards_asks_for_the_whole_text(visitor):
    # Fifteen pairs of cards that do not exist, numbered from 900,000.
    code = "AAECAR8AD6D3NqH3NqL3NqP3NqT3NqX3Nqb3Nqf3Nqj3Nqn3Nqr3Nqv3Nqz3Nq33Nq73NgAA"
    visitor.follow(link("report", deck=code))
    expect(visitor.answer).to_contain_text("paste the whole text that the game")


def test_links_open_on_a_served_page_and_back(visitor, chromium, origin):
    question = {"deck": HUNTER, "goal": COMBO, "turn": "6"}
    visitor.ask("odds", question)
    with chromium.new_context() as context:
        served = Visitor(context.new_page())
        served.page.goto(f"{origin}/#{visitor.copied('link').partition('#')[2]}")
        served.sees_figures("odds", question)
        served.ask("odds", question | {"turn": "7"})
        visitor.follow(served.address())
    visitor.sees_figures("odds", question | {"turn": "7"})


def test_it_can_be_put_on_a_home_screen(visitor, profile):
    devtools = profile.new_cdp_session(visitor.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_it_works_offline_after_a_reload_with_the_cards_that_it_learned(visitor, host, scryfall):
    visitor.follow(link("deck", deck="4 Ponder Anew\n4 Think Thrice More\n52 Island", game="magic"))
    unknown = visitor.page.locator(".unknown")
    expect(unknown).to_contain_text("2 cards not known")
    assert scryfall.asked == []
    scryfall.unreachable = "/"
    visitor.press("Look them up")
    expect(unknown).to_contain_text("Cannot reach Scryfall")
    scryfall.unreachable = None
    visitor.press("Look them up")
    expect(unknown).to_contain_text("1 card not known")
    assert scryfall.asked[-1] == {
        "identifiers": [{"name": "Ponder Anew"}, {"name": "Think Thrice More"}]
    }
    cards = json.dumps([spell("Think Thrice More", "Draw three cards.")]).encode()
    file = {"name": "new.json", "mimeType": "text/json", "buffer": cards}
    unknown.locator("input[type=file]").set_input_files(file)
    expect(unknown).to_be_hidden()

    visitor.is_kept_for_offline()
    host.unreachable = scryfall.unreachable = "/"
    visitor.page.reload()
    expect(visitor.card("Ponder Anew")).to_contain_text("draw 2")
    expect(visitor.card("Think Thrice More")).to_contain_text("draw 3")
    visitor.ask("odds", SIMPLE | {"simulate": 100, "seed": 1})
    visitor.sees_a_chart()


def test_a_lost_download_is_no_answer_and_can_be_tried_again(chromium, profile, host):
    question = {"deck": BURN, "game": "magic"}
    with chromium.new_context(service_workers="block") as context:
        visitor = Visitor(context.new_page())
        host.unreachable = "parts/magic"
        visitor.page.goto(host.address + link("mana", **question))
        expect(visitor.answer).to_contain_text("could not be loaded")
        host.unreachable = None
        visitor.press("Try again")
        visitor.sees_figures("mana", question)


def test_a_browser_without_webassembly_is_told_so(chromium, profile, host):
    def without(route):
        script = "delete self.WebAssembly;" + route.fetch().text()
        route.fulfill(body=script, content_type="text/javascript")

    with chromium.new_context(service_workers="block") as context:
        context.route("**/static/worker.js", without)
        visitor = Visitor(context.new_page())
        visitor.page.goto(host.address + link("odds", **SIMPLE))
        expect(visitor.answer).to_contain_text("This browser cannot run deckodds")


def publish(host, old, new):
    """Replaces the site with a version whose page differs."""
    (host.folder / old).rename(host.folder / new)
    for name in ("index.html", "service-worker.js"):
        file = host.folder / name
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def test_an_update_never_mixes_two_versions(visitor, profile, host):
    def versions_loaded():
        profile.requested.clear()
        with profile.new_page() as page:
            page.goto(host.address)
        return set(re.findall(r"(\w+)/static/", " ".join(profile.requested)))

    def update():
        return visitor.page.evaluate("""async () => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            while (installing?.state === "installing") await new Promise(go => setTimeout(go, 50));
            return installing?.state;
        }""")

    visitor.is_kept_for_offline()
    [old] = [path.parent.name for path in host.folder.glob("*/static")]
    publish(host, old, "newer")
    try:
        host.unreachable = "newer/page/vega.js"
        assert update() == "redundant"
        host.unreachable = "/"
        assert versions_loaded() == {old}

        host.unreachable = None
        host.asked.clear()
        assert update() == "installed"
        assert not [path for path in host.asked if "/parts/" in path]
        assert versions_loaded() == {"newer"}
        # The page that was open can still load its own files, which the server no longer has.
        assert visitor.page.evaluate(f"async () => (await fetch('{old}/page/vega.js')).ok")
    finally:
        publish(host, "newer", old)


def test_the_build_leaves_another_site_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    build = ROOT / "site" / "build"
    done = subprocess.run([sys.executable, build, tmp_path], capture_output=True, text=True)
    assert done.returncode == 1
    assert "another site's index.html" in done.stderr
    assert (tmp_path / "index.html").read_text() == "mine"
