"""`puzzles verify`: the verifier assignment's main program."""

import argparse
import sys
from itertools import islice
from pathlib import Path
from typing import IO

from puzzles.cli.files import add_file
from puzzles.reading import decoded_lines, numbered
from puzzles.skyscrapers.gridtext import read_grid, with_visibility

FAULTS_TOLD = 10


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser, "DIM, then DIM rows of DIM heights")


def run(options: argparse.Namespace) -> int:
    if options.file == "-":
        return _verify(sys.stdin.buffer)
    with Path(options.file).open("rb") as file:
        return _verify(file)


def _verify(stream: IO[bytes]) -> int:
    grid = read_grid(numbered(decoded_lines(stream)))
    faults = list(islice(grid.faults(), FAULTS_TOLD + 1))
    if not faults:
        print("valid", with_visibility(grid), sep="\n")
        return 0
    print("invalid", flush=True)
    more = ["and there are more faults"] if faults[FAULTS_TOLD:] else []
    print(*faults[:FAULTS_TOLD], *more, sep="\n", file=sys.stderr)
    return 1
