"""Set puzzles, beside Simon Tatham's Towers: `python -m tests.benchmarks.generate`.

The peer is `sgt-towers`, from Debian's `sgt-puzzles`. The two sides take turns, seed by seed.
Towers is stopped at a time limit, which can only flatter it.
"""

import argparse
import shutil
import subprocess
import sys
from contextlib import suppress
from itertools import product
from statistics import median

from puzzles.skyscrapers import Difficulty, generate
from tests.benchmarks.solve import show, timed
from tests.records import ROOT

LETTERS = {"hard": "h", "extreme": "x", "unreasonable": "u"}
UNNOTICED_MS, SMALL_SEEDS, MEGABYTES = 100, 40, 100
WORKLOAD = """
from puzzles.skyscrapers import Difficulty, explain, generate
from tests.benchmarks.solvememory import peak_bytes
for grade in Difficulty:
    for seed in range(2):
        explain(generate(9, grade, seed))
print(peak_bytes() / 1e6)
"""


def run_towers(program, grade, seed, limit):
    with suppress(subprocess.TimeoutExpired):
        command = [program, "--generate", "1", f"9d{LETTERS[grade]}#{seed}"]
        made = subprocess.run(command, check=True, capture_output=True, timeout=limit)
        assert made.stdout.startswith(b"9:")


def large_rows(program, seeds, limit):
    for grade in LETTERS:
        ours, theirs = [], []
        for seed in range(seeds):
            ours.append(timed(generate, 9, grade, seed)[1] / 1000)
            theirs.append(timed(run_towers, program, grade, seed, limit)[1] / 1000)
        bound = "at least " if median(theirs) >= limit else ""
        figures = [f"{median(ours):.2f}", f"{max(ours):.2f}", f"{bound}{median(theirs):.2f}"]
        ratio = median(theirs) / median(ours)
        yield [grade, seeds, *figures, f"{bound}{ratio:.1f}", "at least 1"], ratio >= 1


def small_rows():
    for size, grade in product(range(4, 7), Difficulty):
        times = [timed(generate, size, grade, seed)[1] for seed in range(SMALL_SEEDS)]
        target = f"median under {UNNOTICED_MS} ms, none over 1 s"
        met = median(times) < UNNOTICED_MS and max(times) < 1000
        yield [size, grade, f"{median(times):.0f}", f"{max(times):.0f}", target], met


def memory_rows():
    done = subprocess.run(
        [sys.executable, "-c", WORKLOAD], cwd=ROOT, check=True, capture_output=True
    )
    peak = float(done.stdout)
    yield ["set and explain 8 puzzles, 9x9", f"{peak:.0f}", f"under {MEGABYTES}"], peak < MEGABYTES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=7, help="9x9 puzzles of each grade")
    parser.add_argument("--limit", type=float, default=12, help="Towers' seconds for each puzzle")
    options = parser.parse_args()
    program = shutil.which("sgt-towers") or shutil.which("sgt-towers", path="/usr/games")
    if not program:
        sys.exit("The peer, sgt-towers, is not installed. Debian has it in sgt-puzzles.")
    print("Setting a 9x9 puzzle:\n")
    times = ["our median (s)", "our slowest (s)", "Towers' median (s)", "times faster"]
    rows = large_rows(program, options.seeds, options.limit)
    met = [show(["grade", "puzzles", *times, "target"], rows)]
    print(f"Setting small puzzles, {SMALL_SEEDS} of each kind:\n")
    met += [show(["size", "grade", "median (ms)", "slowest (ms)", "target"], small_rows())]
    met += [show(["work", "peak (MB)", "target"], memory_rows())]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
