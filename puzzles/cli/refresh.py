"""`puzzles refresh`: run notebooks, and save them as nbval and readers without a kernel need."""

import argparse
from pathlib import Path

from puzzles.errors import PuzzleError
from puzzles.notebook_files import notebooks_in, refresh


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="a notebook, or a folder of them"
    )


def run(options: argparse.Namespace) -> int:
    notebooks = [notebook for path in options.paths for notebook in notebooks_in(path)]
    if not notebooks:
        raise PuzzleError(f"There is no notebook in {options.paths[0]}.")
    for notebook in notebooks:
        refresh(notebook)
        print(f"refreshed {notebook}", flush=True)
    return 0
