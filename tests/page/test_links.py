import json
import shlex
import tomllib
from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import expect

import deckodds
from deckodds.report.data import as_csv, result_data
from page.player import COMBO, HUNTER, link

# Players have saved links like this one. It must open for good.
FORMAT_1 = (Path(__file__).parents[1] / "released" / "c465c6b" / "link.txt").read_text().strip()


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
    player.press("Open the example instead")
    player.sees(deckodds.odds(HUNTER, COMBO))
    player.page.go_back()
    expect(notice).to_contain_text("damaged")
    assert player.address() == broken


def test_a_reload_loses_nothing_and_a_link_has_full_names(visit):
    player = visit()
    player.field("Goal").fill("buzzard and (hounds or leeroy")
    player.field("Turn").fill("4")
    player.press("Deck")
    player.page.reload()
    player.press("Odds")
    expect(player.field("Goal")).to_have_value("buzzard and (hounds or leeroy")
    player.field("Goal").fill("buzzard and (hounds or leeroy)")
    player.reaches("answered")
    friend = visit("#" + player.copied("link").partition("#")[2])
    in_full = "Starving Buzzard and (Unleash the Hounds or Leeroy Jenkins)"
    expect(friend.field("Goal")).to_have_value(in_full)
    friend.sees(deckodds.odds(HUNTER, in_full, turn=4))


def test_a_study_is_saved_and_opens_into_the_controls(visit):
    asked = {"goal": "dog", "tag": "dog=Timber Wolf", "turn": "3", "mulligan": "best"}
    player = visit(link(deck=HUNTER, **asked, second="true"))
    result = deckodds.odds(HUNTER, **asked, second=True)
    player.sees(result)
    saved = player.download("Study")
    assert tomllib.loads(saved.decode()) == {
        "format": 1,
        "deck": HUNTER,
        **asked,
        "tag": [asked["tag"]],
        "second": True,
        "goals": {},
    }
    player.press("Paste a new list")
    player.reaches("incomplete")
    player.field("Deck list").fill(saved.decode())
    player.sees(result)
    expect(player.field("Going second")).to_be_checked()
    expect(player.field("Deck list")).to_have_value(HUNTER)

    study = '''format = 1
deck = "2 Wolf, 2 Buzzard"
game = "hearthstone"
turn = 2
[goals]
one = "Wolf"
both = "one and Buzzard"'''
    player.field("Deck list").fill(study)
    player.sees(deckodds.odds(study))
    player.press("both")
    player.sees(deckodds.odds(study, "both"))
    assert deckodds.odds(player.download("Study").decode()) == deckodds.odds(study, "both")


def test_downloads_and_the_command_line_match_the_answer(visit, run, tmp_path):
    asked = {"goal": "Hunter's Mark and trap", "tag": "trap=Explosive Trap, Freezing Trap"}
    player = visit(link(deck=HUNTER, **asked, turn="1-4", second="true"))
    result = deckodds.odds(HUNTER, **asked, turn="1-4", second=True)
    player.sees(result)
    assert player.download("CSV").decode() == as_csv(result)
    assert player.download("PNG").startswith(b"\x89PNG")
    assert str(result.answer) in ElementTree.fromstring(player.download("SVG")).itertext()
    program, *words = shlex.split(player.copied("command line"))
    assert program == "deckodds"
    assert run(*words, "--json").json == json.loads(json.dumps(result_data(result)))
