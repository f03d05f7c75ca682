"""Runs the server's work in other processes, so that heavy questions never block light ones.

Nothing says beforehand which questions are heavy. Each call starts in the light lane. One that
is still running after a moment moves to the heavy lane, with its process and at the lowest
priority, and a fresh process takes its place. If the heavy lane is full, the call waits its turn
and starts again there.
"""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from deckodds.core.errors import LimitError
from deckodds.core.workers import Worker, WorkerLost, cores

T = TypeVar("T")

_WARM_UP = "deckodds.server.warm_up"
_LIGHT = min(max(2, cores()), 8)
# Each may take a gigabyte or two.
_HEAVY = min(max(2, cores() // 2), 4)


class Busy(LimitError):
    """Too many calls are waiting. The same request may work later."""


class _Lane:
    """A number of places, and a queue for them that refuses to grow long."""

    def __init__(self, places: int, queue: int) -> None:
        self.places = asyncio.Semaphore(places)
        self._room = queue

    async def enter(self) -> None:
        if self._room <= 0 and self.places.locked():
            raise Busy("the server has too many questions waiting", "try again in a moment")
        self._room -= 1
        try:
            await self.places.acquire()
        finally:
            self._room += 1


class Lanes:
    """`patience` is the seconds after which a call is heavy, and `deadline` all that it gets."""

    def __init__(
        self, light: int = _LIGHT, heavy: int = _HEAVY, patience: float = 0.5, deadline: float = 60
    ) -> None:
        self._size = light
        self._light = _Lane(light, queue=256)
        self._heavy = _Lane(heavy, queue=4 * heavy)
        self._patience = patience
        self._deadline = deadline
        self._idle: list[Worker] = []
        self._all: set[Worker] = set()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._stopped = False
        self._threads = ThreadPoolExecutor(2 * (light + heavy), "deckodds-worker")

    async def start(self) -> None:
        """Have processes ready. Without this they start when first needed."""
        self._stopped = False
        await asyncio.gather(*(self._add_spare() for _ in range(self._size)))

    def stop(self) -> None:
        self._stopped = True
        self._idle.clear()
        for worker in list(self._all):
            self._drop(worker)

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call a module-level function in a worker. Cancelling this gives the work up."""
        await self._light.enter()
        # Killing a light call would cost more than letting it end, so it gets its moment.
        trial = self._task(self._trial(function, arguments))
        try:
            worker, call = await asyncio.shield(trial)
        except asyncio.CancelledError:
            trial.add_done_callback(self._abandon)
            raise
        result: T = await (
            call if worker is None else self._slowly(worker, call, function, arguments)
        )
        return result

    async def _trial(
        self, function: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> tuple[Worker | None, asyncio.Future[Any]]:
        """The call after its moment in the light lane, with its worker if it is still running."""
        try:
            worker = await self._take()
            call = self._call(worker, function, arguments)
            await asyncio.wait([call], timeout=self._patience)
            if not call.done():
                self._task(self._add_spare())
                return worker, call
            if isinstance(call.exception(), WorkerLost):
                self._drop(worker)
            else:
                self._keep_idle(worker)
            return None, call
        finally:
            self._light.places.release()

    async def _slowly(
        self,
        worker: Worker,
        call: asyncio.Future[Any],
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
    ) -> Any:
        waits = self._heavy.places.locked()
        if waits:
            call.cancel()
            self._drop(worker)
        await self._heavy.enter()
        try:
            if waits:
                worker = await self._take()
                call = self._call(worker, function, arguments)
            worker.lower_priority()
            return await asyncio.wait_for(call, self._deadline)
        except TimeoutError:
            raise LimitError(
                f"the question takes longer than the {self._deadline:g} seconds that it gets here",
                "ask for less, or use the command line",
            ) from None
        finally:
            # Ending the process also gives its memory back.
            self._drop(worker)
            self._heavy.places.release()

    def _abandon(self, trial: asyncio.Task[tuple[Worker | None, asyncio.Future[Any]]]) -> None:
        if not trial.cancelled() and not trial.exception():
            worker, call = trial.result()
            if worker:
                call.cancel()
                self._drop(worker)

    async def _take(self) -> Worker:
        while self._idle:
            worker = self._idle.pop()
            if worker.alive:
                return worker
            self._drop(worker)
        return await self._new()

    async def _new(self) -> Worker:
        if not self._stopped:
            try:
                loop = asyncio.get_running_loop()
                worker = await loop.run_in_executor(self._threads, Worker, _WARM_UP)
            except WorkerLost:
                raise Busy("a process could not be started", "try again in a moment") from None
            if not self._stopped:
                self._all.add(worker)
                return worker
            worker.stop()
        raise Busy("the server is stopping")

    async def _add_spare(self) -> None:
        with suppress(Busy):
            self._keep_idle(await self._new())

    def _keep_idle(self, worker: Worker) -> None:
        if len(self._idle) < self._size:
            self._idle.append(worker)
        else:
            self._drop(worker)

    def _task(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """A task that lives on though nothing awaits it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _call(
        self, worker: Worker, function: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> asyncio.Future[Any]:
        loop = asyncio.get_running_loop()
        return loop.run_in_executor(self._threads, worker.call, function, *arguments)

    def _drop(self, worker: Worker) -> None:
        self._all.discard(worker)
        worker.stop()
