"""The examples in the README and the manual, run and compared with what they show."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
COMMANDS = [
    pytest.param(command, shown, id=f"{name}: {command[:60]}")
    for name, text in PAGES.items()
    for block in re.findall(r"```console\n(.*?)```", text, re.S)
    for command, shown in re.findall(r"^\$ deckodds (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
]


@pytest.mark.parametrize(("command", "shown"), COMMANDS)
def test_command(run, command, shown):
    ran = run(*shlex.split(command))
    pattern = "".join(
        r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines()
    )
    assert re.fullmatch(pattern, ran.out + ran.err), ran.out + ran.err


@pytest.mark.parametrize("command", re.findall(r"\| `deckodds (.*?)` \|", PAGES["README.md"]))
def test_the_readmes_table_of_questions(run, command):
    assert run(*shlex.split(command), "--json").json["warnings"] == []


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if ">>> " in text])
def test_python(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = doctest.DocTestParser().get_doctest(PAGES[name], {}, name, name, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    page, broken = ROOT / name, []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[name]):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []
