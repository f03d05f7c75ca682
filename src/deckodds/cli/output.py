"""Writes results, errors and progress: styled on a terminal, plain text anywhere else."""

import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any, TextIO

from deckodds.core.errors import DeckOddsError
from deckodds.core.result import Result
from deckodds.report import data, markdown, text

FORMATS = {
    "json": "Print JSON.",
    "csv": "Print the main table as CSV.",
    "markdown": "Print Markdown.",
}
_PATIENCE = 0.5

Progress = Callable[[int, int], None]
Preview = Callable[[Result], None]


def show_result(result: Result, form: str | None, details: bool = False) -> None:
    if form is not None:
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            # A file keeps every name whole, whatever the console can show.
            sys.stdout.reconfigure(encoding="utf-8")
        if form == "json":
            sys.stdout.write(data.as_json(result))
        elif form == "markdown":
            sys.stdout.write(markdown.as_markdown(result, details))
        else:
            sys.stdout.write(data.as_csv(result))
            _write(text.warning_lines(result), sys.stderr)
    elif sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf"):
        from rich.console import Console

        _write(text.result_lines(result, Console().width, details), sys.stdout)
    else:
        sys.stdout.write(text.as_text(result, details))


def show_error(error: DeckOddsError) -> None:
    _write(text.error_lines(error), sys.stderr)


def _write(lines: Iterator[text.Line], stream: TextIO) -> None:
    if not stream.isatty():
        stream.write(text.plain(lines))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(file=stream, highlight=False, soft_wrap=True)
    for line in lines:
        # Text, unlike a string, is never read as markup.
        styled = Text.assemble(*line)
        styled.rstrip()
        console.print(styled)


@contextmanager
def while_working() -> Iterator[tuple[Progress | None, Preview | None]]:
    """A progress bar once work runs long, under the quick part of the answer if there is one.

    Both go to standard error, only on a terminal, and vanish when the answer comes.
    """
    start = time.monotonic()
    live: Any = None
    bar: Any = None

    def begin() -> None:
        nonlocal live, bar
        from rich.console import Console
        from rich.live import Live
        from rich.progress import Progress as Bar

        if live is None:
            bar = Bar()
            bar.add_task("Working", total=None)
            live = stack.enter_context(Live(bar, console=Console(stderr=True), transient=True))

    def progress(done: int, total: int) -> None:
        if time.monotonic() - start > _PATIENCE:
            begin()
            bar.update(bar.task_ids[0], completed=done, total=total or None)

    def preview(result: Result) -> None:
        from rich.console import Group
        from rich.text import Text

        begin()
        main = dict(islice(result.tables.items(), 1))
        brief = replace(result, tables=main, notes={}, assumptions=())
        lines = islice(text.result_lines(brief, live.console.width), live.console.height - 2)
        live.update(
            Group(*(Text.assemble(*line, no_wrap=True) for line in lines), bar), refresh=True
        )

    with ExitStack() as stack:
        yield (progress, preview) if sys.stderr.isatty() else (None, None)
