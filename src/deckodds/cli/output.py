"""Writes results, errors and progress: styled on a terminal, plain text anywhere else."""

import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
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
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """Shown on standard error, only on a terminal and only once work runs long."""
    start = time.monotonic()
    bar: Any = None

    def report(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and time.monotonic() - start > _PATIENCE:
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            bar.add_task("Working")
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done, total=total or None)

    with ExitStack() as stack:
        yield report if sys.stderr.isatty() else None
