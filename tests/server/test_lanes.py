"""Calls that sleep stand for heavy questions: to the server, heavy only means not done yet."""

import asyncio
import os
import time

import psutil
import pytest

from deckodds import InputError, LimitError, parse_deck
from deckodds.server.lanes import Busy, Lanes

FOREVER = (time.sleep, 600)


def with_lanes(scenario, **settings):
    async def main():
        lanes = Lanes(**{"light": 1, "heavy": 1, "patience": 0.3} | settings)
        try:
            await lanes.start()
            await asyncio.wait_for(scenario(lanes), 60)
        finally:
            lanes.stop()

    asyncio.run(main())


async def ended(pid):
    while psutil.pid_exists(pid):
        await asyncio.sleep(0.02)


def test_light_calls_pass_heavy_ones_and_heavy_ones_wait_their_turn():
    async def scenario(lanes):
        first = await lanes.run(os.getpid)
        running = asyncio.create_task(lanes.run(*FOREVER))
        waiting = asyncio.create_task(lanes.run(time.sleep, 0.5))
        await asyncio.sleep(0)
        assert await lanes.run(os.getpid) != first
        await asyncio.sleep(0.6)
        assert not running.done()
        assert not waiting.done()
        running.cancel()
        await ended(first)
        await waiting

    with_lanes(scenario)


def test_a_call_given_up_at_once_is_stopped_too():
    async def scenario(lanes):
        pid = await lanes.run(os.getpid)
        call = asyncio.create_task(lanes.run(*FOREVER))
        await asyncio.sleep(0)
        call.cancel()
        await ended(pid)
        assert await lanes.run(abs, -3) == 3

    with_lanes(scenario)


def test_the_queue_of_heavy_calls_is_short():
    async def scenario(lanes):
        calls = [asyncio.create_task(lanes.run(*FOREVER)) for _ in range(6)]
        with pytest.raises(Busy):
            await calls[-1]
        assert not any(call.done() for call in calls[:-1])

    with_lanes(scenario, patience=0.02)


def test_no_call_outlasts_the_deadline():
    async def scenario(lanes):
        pid = await lanes.run(os.getpid)
        with pytest.raises(LimitError, match="takes longer"):
            await lanes.run(*FOREVER)
        await ended(pid)

    with_lanes(scenario, deadline=0.1)


def test_a_worker_outlives_errors_and_is_replaced_when_it_dies():
    async def scenario(lanes):
        pid = await lanes.run(os.getpid)
        with pytest.raises(InputError):
            await lanes.run(parse_deck, "")
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            await lanes.run(divmod, 1, 0)
        assert await lanes.run(os.getpid) == pid
        with pytest.raises(LimitError, match="has stopped"):
            await lanes.run(os._exit, 1)
        assert await lanes.run(os.getpid) != pid

    with_lanes(scenario, patience=30)
