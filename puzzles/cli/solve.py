"""`puzzles solve`: the solution of a Skyscrapers puzzle, and whether it is the only one."""

import argparse

from puzzles.cli.files import add_file, read_text
from puzzles.skyscrapers import FORMATS, explain, parse, solve


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser, "a puzzle in any of the formats")
    parser.add_argument(
        "--format", choices=FORMATS, help="the puzzle's format; only a bare list of clues needs it"
    )
    parser.add_argument(
        "--explain", action="store_true", help="first give the reasoning, a step on each line"
    )


def run(options: argparse.Namespace) -> int:
    puzzle = parse(read_text(options.file), options.format)
    if options.explain:
        steps = explain(puzzle)
        width = len(str(len(steps)))
        for number, step in enumerate(steps, start=1):
            print(f"{number:{width}}. {'    ' * step.depth}[{step.rule}] {step.reason}")
        print()
    verdict = solve(puzzle)
    print(verdict)
    return 0 if verdict.solutions else 1
