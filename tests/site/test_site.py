"""One player's visits to the site. The tests share a browser, and each also runs by itself."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import deckodds
from deckodds.commands.json import offered
from deckodds.page.calls import call
from page.player import BURN, COMBO, HUNTER, Player, link

# One process builds the site, once.
pytestmark = pytest.mark.xdist_group("site")

SIMPLE = {"deck": "4 A, 56 B", "goal": "A", "game": "magic", "turn": "3"}
# Trials are included, since a 32-bit machine could deal them differently.
QUESTIONS = [
    ("odds", {"deck": HUNTER, "goal": COMBO, "turn": "5", "effect": ["Tracking"]}),
    ("odds", SIMPLE | {"mulligan": "best", "simulate": 5000, "seed": 2**40}),
    ("mulligan", {"deck": HUNTER, "goal": COMBO, "turn": "5"}),
    ("curve", {"deck": HUNTER, "costs": "1-3"}),
    ("mana", {"deck": BURN, "game": "magic"}),
    ("tune", SIMPLE | {"deck": "4 A", "vary": ["A=2-6"]}),
    ("deck", {"deck": HUNTER}),
    ("opponent", {"deck": HUNTER, "goal": COMBO, "turn": "5", "tossed": 2}),
    ("damage", {"hits": 12, "minions": "6", "hero": "30"}),
    ("ladder", {"system": "hearthstone", "win_rate": "55%", "bonus": 10}),
    ("event", {"wins": 7, "losses": 3, "win_rate": "60%"}),
    ("packs value", {"preset": "hearthstone", "packs": 10}),
    ("packs open", {"preset": "hearthstone", "packs": 100, "seed": 1}),
    ("packs wait", {"hit_rate": "5%", "pity": 40}),
    ("packs collect", {"rates": "common=100%", "pack_size": 1, "set": "10"}),
]
WITHOUT_A_VIEW = [
    ("report", {"deck": BURN, "game": "magic"}),
    ("match", {"best_of": 3, "win_rate": "60%"}),
    ("swiss", {"players": 16, "win_rate": "55%"}),
    ("lineup", {"matchups": "60%, 45%; 35%, 70%"}),
]
CALL = """async ([route, body, patience]) => {
    const { call } = await import(new URL("server.js", document.querySelector("script").src));
    return call(route, body, patience ? AbortSignal.timeout(patience) : undefined);
}"""


class Visitor(Player):
    def ask(self, command, fields):
        """Follows a link without loading the page again, and sees the library's figures."""
        self.page.evaluate("link => location.hash = link", link(command, **fields))
        self.sees_figures(command, fields)

    def sees_figures(self, command, fields):
        result = getattr(deckodds, command.replace(" ", "_"))(**fields)
        expect(self.headline).to_have_text(str(result.answer))
        self.reaches("answered")
        assert self.texts(".figure .value") == [str(n) for n in result.figures.values()]

    def sees_a_chart(self):
        expect(self.page.locator('.chart[aria-busy="false"] svg').first).to_be_visible()

    def call(self, route, body, patience_ms=None):
        return self.page.evaluate(CALL, [route, body, patience_ms])

    def is_kept_for_offline(self):
        self.page.wait_for_function("() => navigator.serviceWorker.controller")


def as_typed(fields):
    return {key: "\n".join(v) if isinstance(v, list) else str(v) for key, v in fields.items()}


@pytest.fixture(scope="module")
def first_visit(profile, host):
    """The visitor, and the files that they had been sent when their first answer was drawn."""
    visitor = Visitor(profile.new_page())
    visitor.page.goto(host.address + link("odds", **SIMPLE))
    expect(visitor.page.locator("#progress")).to_contain_text("Python")
    visitor.sees_figures("odds", SIMPLE)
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
    assert 5e6 < sum(file.stat().st_size for file in files if file.is_file()) < 9e6
    assert not re.search("numpy|flint|magic|hearthstone|extras", " ".join(first_visit[1]))


@pytest.mark.parametrize(("command", "fields"), QUESTIONS, ids=[name for name, _ in QUESTIONS])
def test_each_view_has_the_librarys_figures(visitor, command, fields):
    visitor.ask(command, fields)


@pytest.mark.parametrize(("command", "fields"), WITHOUT_A_VIEW, ids=dict(WITHOUT_A_VIEW))
def test_each_other_command_has_the_librarys_answer(visitor, command, fields):
    body = {"command": command, "fields": as_typed(fields)}
    here, native = visitor.call("answer", body), json.loads(call("answer", json.dumps(body)))
    for part in ("answer", "figures", "tables", "notes", "warnings"):
        assert here[part] == native[part]


def test_every_command_is_asked():
    assert {name for name, _ in QUESTIONS + WITHOUT_A_VIEW} == set(offered()) - {"games"}


def test_nothing_is_loaded_from_another_host(visitor, profile, host):
    visitor.ask("odds", SIMPLE)
    ours = (host.address, f"blob:{host.origin}/")
    assert [url for url in profile.requested if not url.startswith(ours)] == []


def test_a_new_question_cancels_a_slow_one_and_python_lives_on(visitor):
    visitor.ask("odds", SIMPLE | {"simulate": 10, "seed": 1})
    [python] = visitor.page.workers
    slow = SIMPLE | {"deck": "4 A, 4 T, 52 B", "effect": "T: draw 2", "simulate": "10000000"}
    assert "error" in visitor.call("answer", {"command": "odds", "fields": slow}, patience_ms=300)
    visitor.ask("odds", SIMPLE)
    assert visitor.page.workers == [python]


def test_studies_and_files_are_written_and_read(visitor):
    study = {"command": "odds", "fields": SIMPLE}
    assert visitor.call("study", study) == json.loads(call("study", json.dumps(study)))
    # "4 Été" in UTF-16, with its mark.
    file = {"name": "deck.txt", "content": "//40ACAAyQB0AOkA"}
    assert visitor.call("file", file) == {"text": "4 Été"}
    cockatrice = (
        '<cockatrice_deck version="1"><zone name="main"><card number="60" name="Island"/></zone>'
        "</cockatrice_deck>"
    )
    assert visitor.call("cards", {"fields": {"deck": cockatrice}})["cards"][0]["name"] == "Island"


def test_a_deck_code_with_unknown_cards_asks_for_the_whole_text(visitor):
    # Fifteen pairs of cards that do not exist, numbered from 900,000.
    code = "AAECAR8AD6D3NqH3NqL3NqP3NqT3NqX3Nqb3Nqf3Nqj3Nqn3Nqr3Nqv3Nqz3Nq33Nq73NgAA"
    visitor.page.evaluate("link => location.hash = link", link("deck", deck=code))
    expect(visitor.page.get_by_text("paste the whole text that the game").first).to_be_visible()


def test_links_open_on_a_served_page_and_back(visitor, chromium, origin):
    question = {"deck": HUNTER, "goal": COMBO, "turn": "6"}
    visitor.ask("odds", question)
    with chromium.new_context() as context:
        served = Visitor(context.new_page())
        served.page.goto(f"{origin}/{visitor.address()}")
        served.sees_figures("odds", question)
        served.ask("odds", question | {"turn": "7"})
        visitor.page.evaluate("link => location.hash = link", served.address())
    visitor.sees_figures("odds", question | {"turn": "7"})


def test_it_can_be_put_on_a_home_screen(visitor, profile):
    devtools = profile.new_cdp_session(visitor.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_it_works_offline_after_a_reload(visitor, host):
    visitor.ask("odds", SIMPLE)
    visitor.is_kept_for_offline()
    host.unreachable = "/"
    visitor.page.reload()
    visitor.sees_figures("odds", SIMPLE)
    visitor.sees_a_chart()
    visitor.ask("mana", {"deck": BURN, "game": "magic"})
    visitor.ask("odds", SIMPLE | {"simulate": 100, "seed": 1})


def test_a_lost_download_is_no_answer_and_can_be_tried_again(chromium, host):
    question = {"command": "mana", "fields": {"deck": BURN, "game": "magic"}}
    with chromium.new_context(service_workers="block") as context:
        visitor = Visitor(context.new_page())
        host.unreachable = "parts/magic"
        visitor.page.goto(host.address + link("mana", **question["fields"]))
        expect(visitor.answer).to_contain_text("could not be loaded")
        host.unreachable = None
        visitor.press("Try again")
        visitor.sees_figures("mana", question["fields"])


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
    build = Path(__file__).parents[2] / "site" / "build"
    done = subprocess.run([sys.executable, build, tmp_path], capture_output=True, text=True)
    assert done.returncode == 1
    assert "another site's index.html" in done.stderr
    assert (tmp_path / "index.html").read_text() == "mine"
