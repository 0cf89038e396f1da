"""The verifier assignment's text: a grid read in, and written out with what is seen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from puzzles.errors import PuzzleError
from puzzles.reading import NumberedLine, fields, integer, lines_of
from puzzles.skyscrapers.grid import Grid, Side
from puzzles.words import count, quoted

LARGEST_DIM = 1000


def parse_grid(text: str) -> Grid:
    """Read DIM and then DIM rows. The grid need not be valid."""
    return read_grid(lines_of(text))


def read_grid(lines: Iterable[NumberedLine]) -> Grid:
    """Read a grid, and take no line beyond its last row."""
    lines = iter(lines)
    last, size = _read_dim(lines)
    said = f"line {last} says the grid is {size}"
    rows = []
    for last, line in islice(lines, size):
        row = [_height(field, last) for field in fields(line)]
        if len(row) != size:
            raise PuzzleError(f"Line {last} has {count(len(row), 'height')}, but {said} wide.")
        rows.append(row)
    if len(rows) < size:
        raise PuzzleError(
            f"Row {len(rows) + 1} is missing: the input ends after line {last}, but {said} high."
        )
    return Grid(rows)


def _read_dim(lines: Iterator[NumberedLine]) -> tuple[int, int]:
    """Find DIM and the number of its line. One title line may stand above it."""
    problem = "The input is empty: it should start with DIM, the size of the grid."
    for attempt, (number, line) in enumerate(islice(lines, 2)):
        values = [integer(field) for field in fields(line)]
        match values:
            case [int(size)] if 1 <= size <= LARGEST_DIM:
                return number, size
            case [int(size)]:
                raise PuzzleError(
                    f"Line {number} gives DIM as {quoted(size)}, "
                    f"but it must be from 1 to {LARGEST_DIM:,}."
                )
        complaint = f"should be DIM, one whole number, but it is {quoted(line)}."
        if attempt == 0:
            problem = f"Line {number} {complaint}"
        else:
            problem += f" If that is a title, line {number} {complaint}"
        if None not in values:
            break  # a row of numbers is no title
    raise PuzzleError(problem)


def _height(field: str, number: int) -> int:
    height = integer(field)
    if height is None:
        raise PuzzleError(f"Line {number} has {quoted(field)} where a whole number should be.")
    return height


def framed(rows: Sequence[Sequence[object]], clues: Mapping[Side, Sequence[object]]) -> str:
    """Lay out cells with a clue at each end of every line, all as wide as the size is."""
    width = len(str(len(rows)))

    def spaced(items: Sequence[object]) -> str:
        return " ".join(str(item).rjust(width) for item in items)

    indent = " " * (width + 1)
    rule = indent + "-" * (len(rows) * (width + 1) - 1)
    middle = [
        f"{spaced([left])}|{spaced(row)}|{spaced([right])}"
        for left, row, right in zip(clues[Side.LEFT], rows, clues[Side.RIGHT], strict=True)
    ]
    top, bottom = indent + spaced(clues[Side.TOP]), indent + spaced(clues[Side.BOTTOM])
    return "\n".join([top, rule, *middle, rule, bottom])


def with_visibility(grid: Grid) -> str:
    """The grid with the number of buildings seen from each side."""
    return framed(grid.rows, {side: grid.seen(side) for side in Side})
