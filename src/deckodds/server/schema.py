"""The replies' shapes, for OpenAPI. report/data.py writes them, and a test holds it to these."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from deckodds.core.number import Method, Quantity


class _Shape(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Number(_Shape):
    """A computed number, and how it was reached."""

    value: float
    exact: str | None = Field(pattern=r"^-?\d+(/\d+)?$", examples=["554/1827"])
    """The fraction, which may have thousands of digits. Null unless the method is exact."""
    method: Method
    quantity: Quantity
    unit: str | None
    bound: Literal["lower", "upper"] | None
    """Set where the number only bounds what was asked."""
    error: float | None = None
    """Numeric only: the value is within this of the truth."""
    low: float | None = None
    """Simulated only: the lower end of the 95% interval."""
    high: float | None = None
    """Simulated only: the upper end of the 95% interval."""
    trials: int | None = None
    seed: int | None = None


class Note(_Shape):
    title: str
    text: str


class Assumption(_Shape):
    """One thing that the answer takes for granted: `value` for programs, `text` for people."""

    key: str
    value: str | int | bool | list[str] | None
    text: str


class Result(_Shape):
    """The same JSON as the command line's --json."""

    format: Literal[1]
    answer: Number
    figures: dict[str, Number]
    tables: dict[str, list[dict[str, Number | str | int | bool | None]]]
    """Each table is a list of rows, and the first is the main one."""
    notes: dict[str, Note]
    assumptions: list[Assumption]
    warnings: list[str]


class Error(_Shape):
    kind: Literal["input", "limit", "internal"]
    message: str
    span: tuple[int, int] | None
    """The mistake's start and end, in code points, in the text that holds it."""
    hint: str | None


class Failure(_Shape):
    error: Error
