"""Times deckodds beside a peer, each in a fresh process: `python benchmarks/run.py [NAME ...]`.

A race is listed in the RACES of one of the `race_*.py` files here. Each of its two sides sets
its work up and returns the call to time. The time is the least CPU time of its runs, and covers
the public call from the text of the question, but no import and no loading of a grammar.
"""

import gc
import json
import resource
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
MOST_RUNS = 25
# Seconds of timed work after which a race has had runs enough.
ENOUGH = 4


def races():
    found = {}
    for path in sorted(HERE.glob("race_*.py")):
        found |= import_module(path.stem).RACES
    return found


def time_one(name, side):
    call = getattr(races()[name], side)()
    # Neither side should pay for clearing up after its imports.
    gc.collect()
    start = time.process_time()
    answer = call()
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(json.dumps({"answer": str(answer), "seconds": seconds, "megabytes": megabytes}))


def best_of(name):
    """The sides take turns, so that a busy spell of the machine slows both."""
    runs = {"ours": [], "peer": []}
    spent = 0
    while len(runs["ours"]) < MOST_RUNS and spent < ENOUGH:
        for side, found in runs.items():
            command = [sys.executable, __file__, "--one", name, side]
            found.append(json.loads(subprocess.check_output(command)))
            spent += found[-1]["seconds"]
    return [min(found, key=lambda run: run["seconds"]) for found in runs.values()]


def main(names):
    every = races()
    if unknown := set(names) - set(every):
        sys.exit(f"no race called {', '.join(unknown)}; choose from {', '.join(every)}")
    print("| Race | deckodds, ms | MB | Peer | ms | MB | Peer / deckodds |")
    print("|---|--:|--:|---|--:|--:|--:|")
    for name in names or every:
        ours, theirs = best_of(name)
        if every[name].same_answer and ours["answer"] != theirs["answer"]:
            sys.exit(f"{name}: deckodds says {ours['answer']}, its peer {theirs['answer']}")
        print(
            f"| `{name}` | {ours['seconds'] * 1000:,.1f} | {ours['megabytes']:.0f} "
            f"| {every[name].peer_name} | {theirs['seconds'] * 1000:,.1f} "
            f"| {theirs['megabytes']:.0f} | {theirs['seconds'] / ours['seconds']:,.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    if sys.argv[1:2] == ["--one"]:
        time_one(*sys.argv[2:])
    else:
        main(sys.argv[1:])
