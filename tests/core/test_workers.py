import itertools
import multiprocessing
import os
import subprocess
import sys
import time

import pytest

from deckodds import InputError, parse_deck
from deckodds.core.workers import Pool, cores


def test_values_come_in_order_from_other_processes_and_none_is_left():
    before = multiprocessing.active_children()
    with Pool(2) as pool:
        items = itertools.count(-5)
        assert list(itertools.islice(pool.map(abs, items), 8)) == [5, 4, 3, 2, 1, 0, 1, 2]
        assert next(items) < 10
        assert os.getpid() not in pool.map(eval, ["__import__('os').getpid()"] * 4)
        with pytest.raises(InputError):
            list(pool.map(parse_deck, [""]))
        pool.submit(time.sleep, 600)
    assert multiprocessing.active_children() == before


def test_this_process_does_the_rest_if_a_worker_is_lost():
    here = f"__import__('os').getpid() == {os.getpid()}"
    with Pool(2) as pool:
        items = ["1", f"2 if {here} else __import__('os')._exit(1)", "3", here]
        assert list(pool.map(eval, items)) == [1, 2, 3, True]


def test_where_no_process_can_be_started_the_work_is_done_here(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    with Pool(cores()) as pool:
        assert list(pool.map(lambda _: os.getpid(), [0])) == [os.getpid()]


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os\n"
        "from deckodds.core.workers import Pool\n"
        "print('started', flush=True)\n"
        "with Pool(2) as pool:\n"
        "    print(pool.submit(eval, '__import__(\"os\").getppid()').result() == os.getpid())\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (ran.stdout, ran.stderr) == ("started\nTrue\n", "")
