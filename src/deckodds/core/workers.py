"""Work in other processes, none of which is ever left behind or runs the caller's script again."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import tee
from typing import Any, Self, TypeVar

from deckodds.core.errors import DeckOddsError, LimitError

A = TypeVar("A")
B = TypeVar("B")


class WorkerLost(LimitError):
    """A process could not be started, or ended before it answered."""


def cores() -> int:
    """How many workers can run at once. It is 1 where no process can be started."""
    if sys.platform in ("emscripten", "wasi") or multiprocessing.current_process().daemon:
        return 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(
    executor: Executor, function: Callable[[A], B], items: Iterable[A], ahead: int
) -> Iterator[B]:
    """Like `executor.map`, which would read every item before it gave the first value."""
    waiting: deque[Future[B]] = deque()
    try:
        for item in items:
            waiting.append(executor.submit(function, item))
            while waiting and (len(waiting) >= ahead or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


class Worker:
    """One process, which can be stopped in the middle of a call. Starting and calling it block.

    `preload` names a module for it to import first. Only a program whose main module is guarded
    may give one: on Linux, such workers are forks of a process that has imported both.
    """

    def __init__(self, preload: str | None = None) -> None:
        if preload and sys.platform == "linux":
            context: Any = multiprocessing.get_context("forkserver")
            context.set_forkserver_preload([preload])
        else:
            # Unlike the standard library's, loky's processes do not import the main module.
            context = import_module("loky.backend").get_context("loky")
        try:
            self._pipe, their_pipe = context.Pipe()
            their_end, self._open_while_we_live = context.Pipe(duplex=False)
            arguments = their_pipe, their_end, preload
            self._process = context.Process(target=_work, args=arguments, daemon=True)
            self._process.start()
        except OSError:
            raise WorkerLost("a process could not be started", "try again in a moment") from None
        their_pipe.close()
        their_end.close()
        self.pid: int = self.call(os.getpid)

    @property
    def alive(self) -> bool:
        return bool(self._process.is_alive())

    def call(self, function: Callable[..., B], *arguments: Any) -> B:
        try:
            self._pipe.send((function, arguments))
            reply: tuple[B, Exception | None] = self._pipe.recv()
        except (EOFError, OSError):
            raise WorkerLost(
                "the process that was answering has stopped, perhaps for lack of memory",
                "try again, or ask for less",
            ) from None
        value, error = reply
        if error:
            raise error
        return value

    def lower_priority(self) -> None:
        """Nothing can raise it again."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.pid, 19)

    def stop(self, *, wait: bool = False) -> None:
        if self.alive:
            with suppress(OSError):
                os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        if wait:
            self._process.join()


class Pool:
    """Up to `size` workers, started as they are needed. Leaving its `with` block stops them.

    Functions, items and values must be picklable, and no function may be the main module's.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        # Each thread waits on a worker of its own.
        self._threads = ThreadPoolExecutor(size)
        self._workers: dict[int, Worker] = {}
        self._stopped = self._lost = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def submit(self, function: Callable[[A], B], item: A) -> Future[B]:
        return self._threads.submit(self._call, function, item)

    def map(self, function: Callable[[A], B], items: Iterable[A]) -> Iterator[B]:
        """Values in the order of the items, which are read only a little ahead.

        This process does the work if the size is 1, and the rest of it if a worker is lost.
        """
        if self._size > 1 and not self._lost:
            sent, items = tee(items)
            try:
                work = partial(self._call, function)
                for value in in_order(self._threads, work, sent, 2 * self._size + 1):
                    next(items)
                    yield value
            except WorkerLost:
                self._lost = True
            del sent
        yield from map(function, items)

    def stop(self) -> None:
        """Work that is under way is given up."""
        self._stopped = True
        for worker in list(self._workers.values()):
            worker.stop()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.stop(wait=True)

    def _call(self, function: Callable[[A], B], item: A) -> B:
        thread = threading.get_ident()
        if thread not in self._workers:
            self._workers[thread] = Worker()
        if self._stopped:
            raise WorkerLost("the work was stopped")
        return self._workers[thread].call(function, item)


def _work(pipe: Any, open_while_parent_lives: Any, preload: str | None) -> None:
    # Ctrl-C reaches all of a terminal's processes, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_on_close, args=[open_while_parent_lives], daemon=True).start()
    if preload:
        import_module(preload)
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            try:
                pipe.send((function(*arguments), None))
            except DeckOddsError as error:
                pipe.send((None, error))
            except Exception:
                pipe.send((None, RuntimeError(f"in a worker:\n{traceback.format_exc()}")))


def _exit_on_close(pipe: Any) -> None:
    with suppress(EOFError, OSError):
        pipe.recv()
    os._exit(1)
