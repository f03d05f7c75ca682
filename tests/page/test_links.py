import json
import shlex
import tomllib
from pathlib import Path
from urllib.parse import parse_qs
from xml.etree import ElementTree

from playwright.sync_api import expect

import deckodds
from deckodds.report.data import as_csv, result_data
from page.player import COMBO, HUNTER, link

# Players have saved links like this one. It must open for good.
FORMAT_1 = (Path(__file__).parents[1] / "released" / "c465c6b" / "link.txt").read_text().strip()
RELEASED_VIEWS = {
    "deck": {"deck": HUNTER},
    "mulligan": {"deck": "2 A, 2 B", "goal": "A and B by turn 2", "game": "hearthstone"},
    "curve": {"deck": HUNTER, "costs": "1-2"},
    "mana": {"deck": "10 Plains, 10 Island, 4 Dual", "cost": "1WU", "makes": "Dual=WU"},
    "tune": {"deck": "4 A", "size": 20, "goal": "A", "seen": "5", "vary": "A=1-9", "chance": "0.9"},
    "opponent": {"deck": HUNTER, "goal": COMBO, "seen": "9", "passed": "Tracking: 70%"},
    "damage": {"hits": 3, "minions": "1,2"},
    "ladder": {"system": "mtg-arena-limited-2019", "win_rate": "11/20", "start": "diamond 2"},
    "event": {"games": 3, "win_rate": "1", "prizes": "100,250,500,900"},
    "packs value": {"rates": "common=0.8, rare=1/5", "dust": "100,200"},
    "packs open": {"preset": "hearthstone", "seed": 7},
    "packs wait": {"hit_rate": "0.05"},
    "packs collect": {"rates": "common=100%", "pack_size": 1, "set": "10"},
}


def test_a_format_1_link_opens_whole(visit):
    player = visit(FORMAT_1)
    player.sees(
        deckodds.odds(
            "4 Thalia, Guardian of Thraben\n4 Séance\n12 Plains\n10 Island",
            '"Thalia, Guardian of Thraben" and 2 land',
            game="magic",
            size=60,
            tag=["land=Plains, Island", "white=Plains"],
            turn="2-3",
            second=True,
            given="white",
            swap="2 Séance=Plains",
            explain=True,
        )
    )
    assert sorted(player.address().split("&")) == sorted(FORMAT_1.split("&"))

    # The page's own defaults must add nothing to a link, and its boxes must change no number.
    for view, fields in RELEASED_VIEWS.items():
        player.follow(link(view, **fields))
        player.sees(getattr(deckodds, view.replace(" ", "_"))(**fields))


def test_a_link_that_cannot_be_opened_is_left_as_it_is(visit, origin):
    player = visit()
    notice = player.page.get_by_role("alert")
    for broken, why in [
        (FORMAT_1.replace("format=1", "format=2"), "is in format 2"),
        (FORMAT_1[:45], "damaged"),
        (FORMAT_1.replace("&view", "&luck=7&view"), 'has a setting "luck"'),
        (FORMAT_1.replace("%A9", "%"), "damaged"),
        (FORMAT_1.replace("view=odds", "view=constructor"), 'a view "constructor"'),
        (FORMAT_1.replace("&view", "&turn=9&view"), "damaged"),
    ]:
        player.page.goto(f"{origin}/{broken}")
        expect(notice).to_contain_text(why)
        expect(player.answer).to_be_hidden()
        assert player.address() == broken
    player.page.reload()
    player.press("Go to my deck")
    expect(player.field("Deck list")).to_be_visible()
    player.page.go_back()
    expect(notice).to_contain_text("damaged")
    assert player.address() == broken


def test_a_link_opens_when_pasted_or_when_a_sentence_has_clung_to_it(visit):
    address = link(deck=HUNTER, goal="Leeroy Jenkins", turn=3)
    player = visit(f"{address}).")
    player.shows("20.00%")
    player.paste(f"https://example.org/odds/{address.replace('turn=3', 'turn=6')}.")
    player.shows("30.00%")
    player.press("Change deck")
    player.paste(f"http://127.0.0.1:8060/{link('damage', hits=1, minions='1,1', want='m1')}")
    player.shows("50.00%")


def test_a_reload_loses_nothing_and_a_link_has_full_names(visit):
    player = visit(link(deck=HUNTER, turn=4))
    typed = player.field("Or type it")
    typed.fill("buzzard and (hounds or leeroy")
    player.press("Cards")
    player.page.reload()
    player.press("Draws")
    expect(typed).to_have_value("buzzard and (hounds or leeroy")
    typed.fill("buzzard and (hounds or leeroy)")
    player.reaches("answered")
    in_full = "Starving Buzzard and (Unleash the Hounds or Leeroy Jenkins)"
    assert parse_qs(player.copied("link"))["goal"] == [in_full]


def test_a_study_opens_on_the_question_that_saved_it(visit):
    asked = {"tag": "dog=Timber Wolf", "costs": "1-2", "mulligan": "best"}
    player = visit(link("curve", deck=HUNTER, **asked, second="true"))
    result = deckodds.curve(HUNTER, **asked, second=True)
    player.sees(result)
    saved = player.download("Study").decode()
    settings = {**asked, "tag": [asked["tag"]], "second": True}
    assert tomllib.loads(saved) == {"format": 1, "deck": HUNTER, **settings, "goals": {}}
    # The release wrote no comment on its first line.
    for study in (saved, saved.partition("\n")[2]):
        player.press("Change deck")
        file = {"name": "a.toml", "mimeType": "text/plain", "buffer": study.encode()}
        player.page.locator("input[type=file]").set_input_files(file)
        player.is_at("Curve")
        player.sees(result)
    expect(player.field("Going second")).to_be_checked()

    study = '''format = 1
deck = "2 Wolf, 2 Buzzard"
game = "hearthstone"
turn = 2
[goals]
one = "Wolf"
both = "one and Buzzard"'''
    player.paste(study)
    player.sees(deckodds.odds(study))
    player.press("both")
    player.sees(deckodds.odds(study, "both"))
    assert deckodds.odds(player.download("Study").decode()) == deckodds.odds(study, "both")


def test_downloads_and_the_command_line_match_the_answer(visit, run, tmp_path):
    asked = {"goal": "Hunter's Mark and trap", "tag": "trap=Explosive Trap, Freezing Trap"}
    player = visit(link(deck=HUNTER, **asked, turn="1-4", second="true"), charts=True)
    result = deckodds.odds(HUNTER, **asked, turn="1-4", second=True)
    player.sees(result)
    assert player.download("CSV").decode() == as_csv(result)
    assert player.download("PNG").startswith(b"\x89PNG")
    picture = " ".join(ElementTree.fromstring(player.download("SVG")).itertext())
    for said in (str(result.answer), "Hounds Hunter", "Going second", "No mulligan"):
        assert said in picture
    assert player.saved_as.startswith("hounds-hunter-draws-hunter-s-mark-and-trap-second-")
    program, *words = shlex.split(player.copied("command line"))
    assert program == "deckodds"
    assert run(*words, "--json").json == json.loads(json.dumps(result_data(result)))
