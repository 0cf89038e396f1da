"""The tuned solver: narrow the lines, and where that stalls, try a candidate both ways."""

from collections.abc import Iterator
from math import inf

from puzzles.errors import PuzzleError
from puzzles.skyscrapers.grid import Grid
from puzzles.skyscrapers.layout import IMPOSSIBLE
from puzzles.skyscrapers.propagate import Propagator
from puzzles.skyscrapers.puzzle import Puzzle
from puzzles.words import quoted


def solutions(puzzle: Puzzle) -> Iterator[Grid]:
    """Give every solution once, lazily, in the same order on every machine.

    >>> sum(1 for _ in solutions(Puzzle(4)))
    576
    """
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(f"Expected a Puzzle, as parse(text) gives, but got {quoted(puzzle)}.")
    return _search(Propagator(puzzle))


def _search(rules: Propagator) -> Iterator[Grid]:
    grid = rules.layout
    waiting = [(rules.start, 0)]
    while waiting:
        state, placed = rules.propagate(*waiting.pop())
        if state == IMPOSSIBLE:
            continue
        if state == placed:
            yield grid.filled(state)
            continue
        candidate = _most_telling(rules, state)
        waiting.append((state & grid.without[candidate], placed))
        waiting.append((state & grid.placing[candidate], placed))


def _most_telling(rules: Propagator, state: int) -> int:
    """Choose a cell's tallest candidate, where it is tall, has few rivals, and lines fail often.

    Tall buildings settle most of what is seen. On Towers' 9x9 puzzles, weighing height as well
    as failures halves the search.
    """
    size, field = rules.layout.size, rules.layout.field
    rows, columns = rules.lines[:size], rules.lines[size : 2 * size]
    best, choice = -inf, 0
    for row in rows:
        for cell, column in zip(row.cells, columns, strict=True):
            heights = state >> cell & field
            if heights & heights - 1:
                tallest = heights.bit_length() - 1
                score = tallest**3 * (row.failures + column.failures) / heights.bit_count()
                if score > best:
                    best, choice = score, cell + tallest
    return choice
