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
class Kit:
    parts: tuple[Part, ...]
    named: Mapping[str, Part]
    spare: Part | None = None


KIT = 'format = 1\nspare = {size = 3}\nnamed.a.size = 2\n[[parts]]\nsize = 1\nmarks = ["x"]\n'


@pytest.fixture
def kits(tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "_HERE", tmp_path)
    (tmp_path / "kits").mkdir()
    for name in ("a-2014", "a-2020", "a-2020-06", "a-b-2031", "b", "b-2020"):
        (tmp_path / "kits" / f"{name}.toml").write_text(KIT)
    return tmp_path / "kits"


def test_a_bare_name_is_the_newest_of_its_dated_files(kits):
    asked = [" A", "a-2014", "a-b", "b", "C.toml"]
    meant = ["a-2020-06", "a-2014", "a-b-2031", "b", "C.toml"]
    assert [loader.resolve("kit", name) for name in asked] == meant


def test_tables_become_dataclasses_whether_shipped_or_not(kits):
    wanted = Kit((Part(1, ("x",)),), {"a": Part(2)}, Part(3))
    assert loader.load(Kit, "kit", "a", files=False) == wanted
    assert loader.load(Kit, "kit", kits / "b.toml", files=True) == wanted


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
def test_a_mistake_inside_a_table(kits, right, wrong, says):
    (kits / "b.toml").write_text(KIT.replace(right, wrong))
    with pytest.raises(InputError, match=says):
        loader.load(Kit, "kit", kits / "b.toml", files=True)
