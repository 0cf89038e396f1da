"""A player's pen and pencil, and pencil marks that keep themselves up to date."""

from dataclasses import replace

from puzzles.skyscrapers.grid import PARK, Cell
from puzzles.skyscrapers.position import Position


def tidied(position: Position) -> Position:
    """Pencil in every empty cell, leaving out the heights that its lines have used up."""
    puzzle = position.puzzle
    marks = [
        [set(position.candidates(r, c)) for c in range(puzzle.size)] for r in range(puzzle.size)
    ]
    for line in puzzle.lines:
        cells = line.cells(puzzle.size)
        written = [position.heights[r][c] for r, c in cells]
        used = {h for h in puzzle.values if written.count(h) >= (puzzle.parks if h == PARK else 1)}
        for r, c in cells:
            marks[r][c] -= used
    pencil = tuple(
        tuple(frozenset(m) if h is None else None for m, h in zip(row, heights, strict=True))
        for row, heights in zip(marks, position.heights, strict=True)
    )
    return replace(position, pencil=pencil)


def entered(position: Position, cell: Cell, height: int | None, *, automatic: bool) -> Position:
    """Write a height in a cell, or empty it. Automatic marks follow, both ways."""
    earlier = position.heights[cell[0]][cell[1]]
    position = position.written(cell, height).pencilled(cell, None)
    if not automatic:
        return position
    if earlier is not None:
        lines = (line.cells(position.puzzle.size) for line in position.puzzle.lines)
        for r, c in {other for cells in lines if cell in cells for other in cells}:
            if position.heights[r][c] is None:
                position = position.pencilled((r, c), position.candidates(r, c) | {earlier})
    return tidied(position)


def mark_toggled(position: Position, cell: Cell, height: int) -> Position:
    """Add a pencil mark, or rub it out. A height in that cell gives way to it."""
    marks = (position.pencil[cell[0]][cell[1]] or frozenset()) ^ {height}
    return position.written(cell, None).pencilled(cell, marks or None)
