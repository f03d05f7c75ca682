"""Calls that sleep stand for heavy questions: to the server, heavy only means not done yet."""

import asyncio
import os
import time

import psutil
import pytest

from deckodds import InputError, LimitError, parse_deck
from deckodds.server.workers import Busy, Workers

FOREVER = (time.sleep, 600)


def with_workers(scenario, **settings):
    async def main():
        workers = Workers(**{"light": 1, "heavy": 1, "patience": 0.3} | settings)
        try:
            await workers.start()
            await asyncio.wait_for(scenario(workers), 60)
        finally:
            workers.stop()

    asyncio.run(main())


async def ended(pid):
    while psutil.pid_exists(pid):
        await asyncio.sleep(0.02)


def test_light_calls_pass_heavy_ones_and_heavy_ones_wait_their_turn():
    async def scenario(workers):
        first = await workers.run(os.getpid)
        running = asyncio.create_task(workers.run(*FOREVER))
        waiting = asyncio.create_task(workers.run(time.sleep, 0.5))
        await asyncio.sleep(0)
        assert await workers.run(os.getpid) != first
        await asyncio.sleep(0.6)
        assert not running.done()
        assert not waiting.done()
        running.cancel()
        await ended(first)
        await waiting

    with_workers(scenario)


def test_a_call_given_up_at_once_is_stopped_too():
    async def scenario(workers):
        pid = await workers.run(os.getpid)
        call = asyncio.create_task(workers.run(*FOREVER))
        await asyncio.sleep(0)
        call.cancel()
        await ended(pid)
        assert await workers.run(abs, -3) == 3

    with_workers(scenario)


def test_the_queue_of_heavy_calls_is_short():
    async def scenario(workers):
        calls = [asyncio.create_task(workers.run(*FOREVER)) for _ in range(6)]
        with pytest.raises(Busy):
            await calls[-1]
        assert not any(call.done() for call in calls[:-1])

    with_workers(scenario, patience=0.02)


def test_no_call_outlasts_the_deadline():
    async def scenario(workers):
        pid = await workers.run(os.getpid)
        with pytest.raises(LimitError, match="takes longer"):
            await workers.run(*FOREVER)
        await ended(pid)

    with_workers(scenario, deadline=0.1)


def test_a_worker_outlives_errors_and_is_replaced_when_it_dies():
    async def scenario(workers):
        pid = await workers.run(os.getpid)
        with pytest.raises(InputError):
            await workers.run(parse_deck, "")
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            await workers.run(divmod, 1, 0)
        assert await workers.run(os.getpid) == pid
        with pytest.raises(LimitError, match="has stopped"):
            await workers.run(os._exit, 1)
        assert await workers.run(os.getpid) != pid

    with_workers(scenario, patience=30)
