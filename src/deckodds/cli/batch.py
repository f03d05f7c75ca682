"""`deckodds batch`: JSON Lines in, JSON Lines out."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any, NamedTuple

import click

from deckodds.cli.commands import Argument, Explained
from deckodds.core.errors import DeckOddsError, InputError, LimitError
from deckodds.core.files import decoded, stream_encoding
from deckodds.report.data import as_json, error_data


class Reply(NamedTuple):
    line: int
    text: str
    error: DeckOddsError | None


@click.command(
    "batch",
    Explained,
    params=[Argument("file", "JSON Lines. Default: standard input.", default="-")],
    epilog="deckodds batch requests.jsonl --jobs 4 > answers.jsonl",
)
@click.option(
    "--jobs", type=click.IntRange(1, 60), default=1, metavar="N", help="Use this many processes."
)
def batch(file: str, jobs: int) -> None:
    """Answer many requests, a line of JSON each, in order.

    A line holds "command" and that command's arguments: {"command": "deck", "deck": "4 Forest"}
    """
    answers = _Answers()
    if jobs == 1:
        for line in _lines(file):
            answers.write(_reply(line))
    else:
        _spread(_lines(file), answers, jobs)
    answers.finish()


class _Answers:
    def __init__(self) -> None:
        self.last_line = 0
        self._count = self._failed = 0
        self._first_failure: Reply | None = None

    def write(self, reply: Reply) -> None:
        sys.stdout.write(reply.text)
        # A program at the other end of a pipe may wait for this before it asks again.
        sys.stdout.flush()
        self.last_line = reply.line
        self._count += 1
        if reply.error:
            self._failed += 1
            self._first_failure = self._first_failure or reply

    def finish(self) -> None:
        first = self._first_failure
        if first and first.error:
            kind = LimitError if isinstance(first.error, LimitError) else InputError
            raise kind(
                f"{self._failed:,} of {self._count:,} requests got an error line",
                f"the first is line {first.line}: {first.error.message}",
            )


def _spread(lines: Iterator[tuple[int, str]], answers: _Answers, jobs: int) -> None:
    """A thread writes the answers, so that none waits for a line that is slow to arrive."""
    from concurrent.futures import ThreadPoolExecutor

    from deckodds.core.workers import Pool, WorkerLost, in_order

    try:
        with ThreadPoolExecutor(1) as writer, Pool(jobs) as pool:
            replies = (pool.submit(_reply, line) for line in lines)
            for _ in in_order(writer, lambda r: answers.write(r.result()), replies, 64 * jobs):
                pass
    except WorkerLost:
        raise LimitError(
            f"a process stopped, perhaps for lack of memory, after line {answers.last_line}",
            "run the rest with fewer --jobs",
        ) from None


def _reply(line: tuple[int, str]) -> Reply:
    from deckodds.commands.batch import answer_one

    number, text = line
    answer = answer_one(text)
    if isinstance(answer, DeckOddsError):
        return Reply(number, json.dumps(error_data(answer)) + "\n", answer)
    return Reply(number, as_json(answer), None)


def _lines(file: str) -> Iterator[tuple[int, str]]:
    """The lines that hold anything, with their numbers. One past the limit is cut short there."""
    from deckodds.commands.json import REQUEST_BYTES

    with ExitStack() as stack:
        try:
            raw: Any = sys.stdin.buffer if file == "-" else stack.enter_context(open(file, "rb"))
            encoding = stream_encoding(raw.peek(4))
            # A line that is not UTF-8 keeps its bytes, to be read as a file would be.
            errors = "surrogateescape" if encoding == "utf_8_sig" else "replace"
            stream = io.TextIOWrapper(raw, encoding, errors)
            stack.callback(stream.detach)
            for number, line in enumerate(iter(lambda: stream.readline(REQUEST_BYTES + 1), ""), 1):
                rest = line
                while len(rest) > REQUEST_BYTES and not rest.endswith("\n"):
                    rest = stream.readline(REQUEST_BYTES + 1)
                if line.strip():
                    yield number, decoded(line.encode(errors="surrogateescape")) or line
        except OSError as error:
            raise InputError(f"cannot read {file}: {error.strerror or error}") from None
