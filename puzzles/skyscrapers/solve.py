"""Find every solution quickly: narrow the lines, and where that stalls, try a candidate."""

from collections.abc import Iterator

from puzzles.skyscrapers.grid import Grid
from puzzles.skyscrapers.layout import IMPOSSIBLE, layout
from puzzles.skyscrapers.lines import heights_in, narrower
from puzzles.skyscrapers.puzzle import Puzzle


def solutions(puzzle: Puzzle) -> Iterator[Grid]:
    """Give every solution once, lazily."""
    return _Search(puzzle).run()


class _Line:
    def __init__(self, cells, field, narrow):
        self.cells = cells
        self.mask = sum(field << cell for cell in cells)
        self.narrow = narrow
        self.settled = -1
        self.failures = 1


class _Search:
    def __init__(self, puzzle):
        self.layout = lay = layout(puzzle.size, puzzle.parks, puzzle.diagonals)
        ends = [*zip(puzzle.left, puzzle.right), *zip(puzzle.top, puzzle.bottom), (0, 0), (0, 0)]
        self.lines = [
            _Line(cells, lay.field, narrower(puzzle.size, puzzle.parks, *clues))
            for cells, clues in zip(lay.lines, ends)
        ]
        self.start = lay.everything
        for row, cells in zip(puzzle.givens, lay.lines):
            for given, cell in zip(row, cells):
                if given is not None:
                    self.start &= lay.placing[cell + given]

    def propagate(self, state, placed):
        lay = self.layout
        field, without = lay.field, lay.without
        state, placed = lay.place_singles(state, placed)
        before = IMPOSSIBLE
        while state and state != before:
            before = state
            for line in self.lines:
                view = state & line.mask
                if view == line.settled:
                    continue
                cells = [view >> cell & field for cell in line.cells]
                narrowed = line.narrow(cells)
                if narrowed is None:
                    line.failures += 1
                    return IMPOSSIBLE, 0
                if narrowed == cells:
                    line.settled = view
                    continue
                for cell, old, new in zip(line.cells, cells, narrowed):
                    for height in heights_in(old ^ new):
                        state &= without[cell + height]
                line.settled = state & line.mask
                state, placed = lay.place_singles(state, placed)
                if not state:
                    line.failures += 1
                    break
        return state, placed

    def choose(self, state):
        lay = self.layout
        best, choice = 1e9, None
        for row in self.lines[: lay.size]:
            for cell, column in zip(row.cells, self.lines[lay.size :]):
                mask = state >> cell & lay.field
                if mask & mask - 1:
                    score = mask.bit_count() / (row.failures + column.failures)
                    if score < best:
                        best, choice = score, cell + mask.bit_length() - 1
        return choice

    def run(self):
        lay = self.layout
        stack = [(self.start, 0)]
        while stack:
            state, placed = self.propagate(*stack.pop())
            if state == placed != IMPOSSIBLE:
                yield lay.grid(state)
            elif state:
                candidate = self.choose(state)
                stack.append((state & lay.without[candidate], placed))
                stack.append((state & lay.placing[candidate], placed))
