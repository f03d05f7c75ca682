"""How far a page's call has come. Its worker is another process, so it writes that to a file."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_EVERY_SECONDS = 0.2


class Reporter:
    """The `progress` of one call. It is sent to the worker."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._due = 0.0

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _EVERY_SECONDS
            # The file is gone if the call was given up.
            with suppress(OSError), self._path.open("r+", encoding="ascii") as file:
                file.write(f"{done:20} {total:20}")


class Watched:
    """The calls under way, by the names that their pages gave them."""

    def __init__(self) -> None:
        self._files: dict[str, Path] = {}

    @contextmanager
    def call(self, name: str) -> Iterator[Reporter | None]:
        if not name or name in self._files:
            yield None
            return
        with tempfile.TemporaryDirectory(prefix="deckodds-", ignore_cleanup_errors=True) as folder:
            path = self._files[name] = Path(folder, "progress")
            try:
                path.touch()
                yield Reporter(path)
            finally:
                del self._files[name]

    def progress(self, name: str) -> dict[str, int]:
        """Empty until there is any. A `total` of 0 is not known."""
        words = self._files[name].read_text("ascii").split() if name in self._files else []
        return dict(zip(("done", "total"), map(int, words), strict=False))
