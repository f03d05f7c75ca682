"""What a player does on the page, and what they see."""

from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

from deckodds.page.wording import worded
from deckodds.report.cells import columns

PATIENCE_MS = 12_000
HUNTER = (Path(__file__).parents[2] / "examples" / "hunter.txt").read_text(encoding="utf-8").strip()
COMBO = "Starving Buzzard and Unleash the Hounds"
BURN = "4 Lightning Bolt\n4 Goblin Guide\n32 Lava Spike\n16 Mountain\n4 Sacred Foundry"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def link(view="odds", **fields):
    return "#" + urlencode({"format": 1, **fields, "view": view}, doseq=True)


class Player:
    def __init__(self, page):
        self.page = page
        self.answer = page.locator("#answer")
        self.headline = page.locator(".headline .value")

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def card(self, name):
        named = self.page.locator(".name").get_by_text(name, exact=True)
        return self.page.locator(".card").filter(has=named)

    def press(self, *names):
        for name in names:
            self.button(name).first.click()

    def choose(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def click_cards(self, *names):
        for name in names:
            self.card(name).click()

    def unfold(self, title):
        self.page.locator("summary").filter(has_text=title).click()

    def paste(self, text):
        """Wherever the keyboard is."""
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+V")

    def follow(self, address):
        """A link, without loading the page again."""
        self.page.evaluate("link => location.hash = link", address)

    def is_at(self, tab):
        expect(self.page.locator('#views [aria-current="page"]')).to_have_text(tab)

    def shows(self, headline):
        expect(self.headline).to_have_text(str(headline))
        self.reaches("answered")

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def reaches(self, state):
        expect(self.answer).to_have_attribute("data-state", state)

    def sees(self, result):
        """The page shows the library's result: every figure, cell and assumption."""
        self.shows(result.answer)
        assert self.texts(".figure .value") == [str(n) for n in result.figures.values()]
        assumed = [worded(each.text) for each in result.assumptions]
        assert sorted(self.texts(".assumptions li")) == sorted(assumed)
        notes = [worded(note.text).split() for note in result.notes.values()]
        assert all(" ".join(note) in " ".join(self.answer.text_content().split()) for note in notes)
        assert len(self.texts(".warnings li")) == len(result.warnings)
        for key, table in result.tables.items():
            if key == "advice" and "findings" in result.tables:
                shown = self.texts(".changes li")
                assert [each[:15] for each in shown] == [row["text"][:15] for row in table]
                continue
            if key == "advice":
                assert self.advice() == [(row["card"], row["action"]) for row in table]
                continue
            if key in ("findings", "running", "shares") or key.startswith("game_"):
                continue
            shown = [column.cells for column in columns(table) if column.shares is None]
            cells = [cell for row in zip(*shown, strict=True) for cell in row]
            assert self.texts(f'[data-table="{key}"] td:not(.share)') == cells

    def advice(self):
        return list(zip(self.texts(".tile .name"), self.texts(".tile .verdict"), strict=True))

    def sees_charts(self, count=1):
        self.reaches("answered")
        expect(self.page.locator('.chart[aria-busy="false"] svg')).to_have_count(count)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def address(self):
        return self.page.evaluate("location.hash")

    def linked(self):
        return parse_qs(urlsplit(self.address()).fragment)

    def download(self, name):
        with self.page.expect_download() as started:
            self.press(name)
        self.saved_as = started.value.suggested_filename
        return started.value.path().read_bytes()

    def copied(self, name):
        self.press(f"Copy {name}")
        expect(self.page.locator("#toast")).to_have_text(f"{name.capitalize()} copied.")
        return self.page.evaluate("navigator.clipboard.readText()")
