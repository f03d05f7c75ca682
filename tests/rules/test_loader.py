"""Rule files with tables inside, and dated names."""

from collections.abc import Mapping
from dataclasses import dataclass

import pytest

from deckodds.core.errors import InputError
from deckodds.rules import loader


@dataclass(frozen=True)
class Part:
    size: int
    marks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Gadget:
    parts: tuple[Part, ...]
    named: Mapping[str, Part]
    spare: Part | None = None


GADGET = 'format = 1\nspare = {size = 3}\nnamed.a.size = 2\n[[parts]]\nsize = 1\nmarks = ["x"]\n'


@pytest.fixture
def gadgets(tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "_HERE", tmp_path)
    (tmp_path / "gadgets").mkdir()
    for name in ("a-2014", "a-2020", "a-2020-06", "a-b-2031", "b", "b-2020"):
        (tmp_path / "gadgets" / f"{name}.toml").write_text(GADGET)
    return tmp_path / "gadgets"


def test_a_bare_name_is_the_newest_of_its_dated_files(gadgets):
    asked = [" A", "a-2014", "a-b", "b", "C.toml"]
    meant = ["a-2020-06", "a-2014", "a-b-2031", "b", "C.toml"]
    assert [loader.resolve("gadget", name) for name in asked] == meant


def test_tables_become_dataclasses_whether_shipped_or_not(gadgets):
    wanted = Gadget((Part(1, ("x",)),), {"a": Part(2)}, Part(3))
    assert loader.load(Gadget, "gadget", "a", files=False) == wanted
    assert loader.load(Gadget, "gadget", gadgets / "b.toml", files=True) == wanted


@pytest.mark.parametrize(
    ("right", "wrong", "says"),
    [
        ("marks", "mark", 'closest match: "marks"'),
        ("{size", "{sise", 'closest match: "size"'),
        ("a.size", "a.sise", 'closest match: "size"'),
        ("size = 1", 'size = "1"', r"parts\.1\.size"),
        ("{size = 3}", "[[3]]", "spare"),
    ],
)
def test_a_mistake_inside_a_table(gadgets, right, wrong, says):
    (gadgets / "b.toml").write_text(GADGET.replace(right, wrong))
    with pytest.raises(InputError, match=says):
        loader.load(Gadget, "gadget", gadgets / "b.toml", files=True)
