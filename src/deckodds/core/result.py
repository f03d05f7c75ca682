"""What every question returns: plain descriptions that any face can show."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from deckodds.core.chart import Chart
from deckodds.core.frozen import FrozenMap
from deckodds.core.number import Number

Cell: TypeAlias = Number | str | int | bool | None


class Column(NamedTuple):
    """`detail` shows a chance in full: per cent, fraction, "1 in N" and a bar."""

    key: str
    heading: str
    detail: bool = False


@dataclass(frozen=True)
class Table:
    """A sequence of rows, each a mapping from a column's key to a cell.

    `folded` names the columns that people see only when they ask for the details.
    """

    title: str
    columns: tuple[Column, ...]
    rows: tuple[Mapping[str, Cell], ...]
    folded: tuple[str, ...] = ()

    @classmethod
    def of(cls, title: str, columns: Iterable[Column], rows: Iterable[Iterable[Cell]]) -> "Table":
        """Build a table from rows that list their cells in the order of the columns."""
        columns = tuple(columns)
        keys = [column.key for column in columns]
        return cls(title, columns, tuple(FrozenMap(zip(keys, row, strict=True)) for row in rows))

    def __getitem__(self, index: int) -> Mapping[str, Cell]:
        return self.rows[index]

    def __iter__(self) -> Iterator[Mapping[str, Cell]]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


class Assumption(NamedTuple):
    """One thing that the answer takes for granted: `value` for programs, `text` for people."""

    key: str
    value: str | int | bool | tuple[str, ...] | None
    text: str


class Note(NamedTuple):
    """A passage of prose or algebra."""

    title: str
    text: str


@dataclass(frozen=True)
class Result:
    """An answer with all that is needed to trust it. The first table is the main one."""

    title: str
    answer: Number
    figures: Mapping[str, Number] = field(default_factory=dict)
    tables: Mapping[str, Table] = field(default_factory=dict)
    notes: Mapping[str, Note] = field(default_factory=dict)
    charts: tuple[Chart, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in ("figures", "tables", "notes"):
            object.__setattr__(self, name, FrozenMap(getattr(self, name)))

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """What a notebook shows. This is the one import that points up the layers."""
        from deckodds.report.picture import mime_bundle

        return mime_bundle(self)
