"""Jolly Jumpers tables beside the tests' oracle: `python -m tests.benchmarks.table`.

Each job runs from cold in a process of its own, so that its peak memory is its own too.
"""

import multiprocessing
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import psutil
from tqdm import tqdm

from puzzles import jumpers
from tests.jumpers.oracle import all_scores

FASTER, SLOWER, MEGABYTES = 200, 10, 500
TURNS = 15


def peak_megabytes():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def timed(job, *arguments):
    start = time.process_time()
    result = job(*arguments)
    return time.process_time() - start, peak_megabytes(), result


def cold(job, *arguments):
    """Give a job's CPU seconds, peak megabytes and result."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(timed, job, *arguments).result()


def random_boards(pawns, number):
    draw = random.Random(pawns).random
    empty = jumpers.Board(5, 5)
    return [
        empty.toggled(*sorted(empty.squares, key=lambda _: draw())[:pawns]) for _ in range(number)
    ]


def small_table():
    return jumpers.score_table(4, 4).scores


def large_table(boards):
    table = jumpers.score_table(5, 5, progress=tqdm)
    return [table[board] for board in boards]


def solved(board):
    return jumpers.solve(board).score


def long_trace():
    return len(jumpers.watch("breadth-first", "####/#.##/.###/##.#"))


def row(work, runs, compared="", target="", met=None):
    seconds, megabytes = median(run[0] for run in runs), max(run[1] for run in runs)
    shown = f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.1f} ms"
    verdict = {None: "", True: "yes", False: "NO"}[met]
    print(f"| {work} | {shown} | {megabytes:.0f} MB | {compared} | {target} | {verdict} |")


def main():
    samples = {8: random_boards(8, 10), 15: random_boards(15, 10), 22: random_boards(22, 4)}
    turns = [(cold(all_scores, 4, 4), cold(small_table)) for _ in range(TURNS)]
    oracle, small = zip(*turns, strict=True)
    large = cold(large_table, [board for boards in samples.values() for board in boards])
    single = {pawns: [cold(solved, board) for board in boards] for pawns, boards in samples.items()}
    trace = cold(long_trace)
    assert list(small[0][2]) == oracle[0][2], "the 4x4 table differs from the oracle"
    assert large[2] == [run[2] for runs in single.values() for run in runs], "5x5 scores differ"

    baseline = median(run[0] for run in oracle)
    faster, slower = baseline / median(run[0] for run in small), large[0] / baseline
    met = [faster >= FASTER, slower <= SLOWER and large[1] < MEGABYTES]
    print("| work | CPU time | peak memory | against the oracle | target | met |")
    print("|---|---|---|---|---|---|")
    row(f"oracle, all 65,536 4x4 boards (median of {TURNS})", oracle)
    work = f"`score_table(4, 4)` (median of {TURNS})"
    row(work, small, f"{faster:.0f} times faster", f"{FASTER} times faster", met[0])
    work, target = "`score_table(5, 5)`", f"at most {SLOWER} times, under {MEGABYTES} MB"
    row(work, [large], f"{slower:.1f} times its 4x4 time", target, met[1])
    for pawns, runs in single.items():
        row(f"`solve`, slowest of {len(runs)} random 5x5 boards of {pawns} pawns", [max(runs)])
    row(f"`watch`, recording {trace[2]:,} steps of breadth-first search", [trace])
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
