"""One process that runs calls for the server, and can be stopped in the middle of one."""

import multiprocessing
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

from deckodds.core.errors import DeckOddsError
from deckodds.core.processes import follow_parent

_WARM_UP = "deckodds.server.warm_up"


class Died(Exception):
    """The process ended before it answered."""


class Worker:
    """Starting one and calling it both block, so the server does them in threads."""

    def __init__(self) -> None:
        context: Any = multiprocessing.get_context("spawn")
        if sys.platform == "linux":
            # A fork of a process that has loaded everything is ready in milliseconds.
            context = multiprocessing.get_context("forkserver")
            context.set_forkserver_preload([_WARM_UP])
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self.pid: int = self.call(os.getpid, ())

    @property
    def alive(self) -> bool:
        return bool(self._process.is_alive())

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        try:
            self._pipe.send((function, arguments))
            value, error = self._pipe.recv()
        except (EOFError, OSError):
            raise Died from None
        if error:
            raise error
        return value

    def give_way(self) -> None:
        """Lower the process's priority. Nothing can raise it again."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.pid, 19)

    def stop(self) -> None:
        if self.alive:
            self._process.kill()


def _work(pipe: Connection) -> None:
    follow_parent()
    import_module(_WARM_UP)
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            try:
                pipe.send((function(*arguments), None))
            except DeckOddsError as error:
                pipe.send((None, error))
            except Exception:
                pipe.send((None, RuntimeError(f"in a worker:\n{traceback.format_exc()}")))
