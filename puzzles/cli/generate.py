"""`puzzles generate`: a new Skyscrapers puzzle."""

import argparse
import random
import sys

from tqdm import tqdm

from puzzles.skyscrapers import FORMATS, Difficulty, generate, write

_SECONDS_BEFORE_PROGRESS = 0.5


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=int, default=5, help="from 4 to 9 (default: 5)")
    parser.add_argument(
        "--difficulty", choices=list(map(str, Difficulty)), default="easy", help="(default: easy)"
    )
    parser.add_argument(
        "--seed",
        type=int,
        help="the same seed gives the same puzzle (default: a new one, told on standard error)",
    )
    parser.add_argument("--format", choices=FORMATS, default="picture", help="(default: picture)")


def run(options: argparse.Namespace) -> int:
    seed = random.randrange(10**6) if options.seed is None else options.seed
    # `disable=None` draws the bar only on a terminal, so a log stays clean.
    with tqdm(
        desc="Paring down", delay=_SECONDS_BEFORE_PROGRESS, miniters=0, leave=False, disable=None
    ) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        puzzle = generate(options.size, options.difficulty, seed, progress=show)
    print(write(puzzle, options.format))
    if options.seed is None:
        print(f"To make this puzzle again, add --seed {seed}.", file=sys.stderr)
    return 0
