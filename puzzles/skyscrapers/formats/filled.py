"""The `grid` format: the assignment's input, read as a puzzle in which every cell is given."""

from collections.abc import Sequence

from puzzles.reading import NumberedLine
from puzzles.skyscrapers.grid import Grid
from puzzles.skyscrapers.gridtext import read_grid
from puzzles.skyscrapers.puzzle import Puzzle


def read(lines: Sequence[NumberedLine]) -> Puzzle:
    grid = read_grid(lines)
    return Puzzle(grid.size, givens=grid.rows)


def write(puzzle: Puzzle) -> str:
    return str(Grid([given for given in row if given] for row in puzzle.givens))
