"""A hint at 9x9, beside CP-SAT solving that puzzle: `python -m tests.benchmarks.hint`.

Hints are asked for at positions spread along each puzzle's explanation, and where it first needs
a supposition. Every cache is emptied before each, so its time includes solving the puzzle.
CP-SAT's time is its search for one solution, without building the model.
"""

import argparse
import gc
import sys
from collections import defaultdict
from functools import cache
from itertools import pairwise
from statistics import median

from puzzles.skyscrapers import Difficulty, explain, hint
from tests.benchmarks import cpsat
from tests.benchmarks.solve import show, timed
from tests.records import puzzle_of, records

POSITIONS, TARGET = 8, 10


@cache
def caches():
    """The techniques keep theirs in closures, so look at every object."""
    cached = [thing for thing in gc.get_objects() if type(thing) is type(caches)]
    return [thing for thing in cached if thing.__module__.startswith("puzzles.")]


def race(record):
    """Give the kind of each position, our time there, and CP-SAT's time."""
    puzzle = puzzle_of(record)
    steps = explain(puzzle)
    outside = [step.state for step in steps[:-2] if step.depth == 0]
    asked = [
        (record["difficulty"], outside[i * len(outside) // POSITIONS]) for i in range(POSITIONS)
    ]
    stalls = [before.state for before, step in pairwise(steps) if step.rule == "supposition"]
    asked += [("first supposition", position) for position in stalls[:1]]
    _, peer = timed(cpsat.search, *cpsat.model_of(puzzle), 1)
    for kind, position in asked:
        for cached in caches():
            cached.cache_clear()
        yield kind, timed(hint, position)[1], peer


def rows():
    times = defaultdict(list)
    for record in records("towers"):
        if record["size"] == 9:
            for kind, ours, peer in race(record):
                times[kind].append((ours, peer))
    times["all grades"] = [pair for grade in Difficulty for pair in times[grade]]
    for kind, pairs in times.items():
        ours, peer = zip(*pairs, strict=True)
        ratio = median(mine / theirs for mine, theirs in pairs)
        figures = [f"{figure:.1f}" for figure in (median(ours), max(ours), median(peer))]
        yield [kind, len(pairs), *figures, f"{ratio:.2f}", f"at most {TARGET}"], ratio <= TARGET


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    cpsat.count_solutions(puzzle_of(records("towers")[0]))  # its first call loads libraries
    times = ["our median (ms)", "our slowest (ms)", "CP-SAT's median (ms)"]
    return 0 if show(["positions", "hints", *times, "median ratio", "target"], rows()) else 1


if __name__ == "__main__":
    sys.exit(main())
