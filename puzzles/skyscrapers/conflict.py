"""Pare an impossible puzzle down to clues and givens that conflict, with none to spare."""

from collections.abc import Collection
from dataclasses import replace

from puzzles.skyscrapers.grid import Cell, Clue, Side
from puzzles.skyscrapers.puzzle import Puzzle
from puzzles.skyscrapers.solve import solutions

Part = Clue | Cell


def minimal_conflict(puzzle: Puzzle) -> Puzzle:
    """Drop each clue and given in turn, unless the rest would then have a solution."""
    kept = _parts(puzzle)
    for part in list(kept):
        others = [other for other in kept if other != part]
        if next(solutions(_only(puzzle, others)), None) is None:
            kept = others
    return _only(puzzle, kept)


def _parts(puzzle: Puzzle) -> list[Part]:
    span = range(puzzle.size)
    givens = [(r, c) for r in span for c in span if puzzle.givens[r][c] is not None]
    return [*givens, *puzzle.clues]


def _only(puzzle: Puzzle, parts: Collection[Part]) -> Puzzle:
    """The puzzle with these of its clues and givens, and no others."""
    span, clues = range(puzzle.size), puzzle.clues
    top, bottom, left, right = (
        [clues[clue] if (clue := Clue(side, i)) in parts else 0 for i in span] for side in Side
    )
    givens = [[puzzle.givens[r][c] if (r, c) in parts else None for c in span] for r in span]
    return replace(puzzle, top=top, bottom=bottom, left=left, right=right, givens=givens)
