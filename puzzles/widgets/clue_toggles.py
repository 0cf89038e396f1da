"""Take clues and givens away from a puzzle, and see when its solution stops being the only one."""

from dataclasses import replace
from typing import Any

import ipywidgets as w

from puzzles import skyscrapers
from puzzles.draw.canvas import Picture
from puzzles.draw.layout import drawn, fitted
from puzzles.draw.verdict import headline
from puzzles.skyscrapers.position import Position
from puzzles.skyscrapers.puzzle import Puzzle, symbol
from puzzles.widgets.city_board import clue_places
from puzzles.widgets.editor import Editor
from puzzles.widgets.faces import faces_of
from puzzles.widgets.squares import Face, Place, Squares
from puzzles.words import count


class ClueToggles(Editor[Puzzle]):
    """Press a clue or a given to drop it, and again to bring it back. `.value` is the `Puzzle`."""

    def __init__(self, puzzle: Any) -> None:
        super().__init__("A puzzle's clues, to keep or drop", puzzle)
        self._whole = self._now
        self._squares = Squares(self, self._press)
        self._verdict: w.Image = self._image(self._outcome())
        reset = self._button("Reset", lambda: setattr(self, "value", self._whole))
        controls = self._row(self._undo_button, self._redo_button, reset, self._text_button)
        self._assemble(self._columns(self._squares.box, controls, self._verdict, self._status))

    def _read(self, given: Any) -> Puzzle:
        return given if isinstance(given, Puzzle) else skyscrapers.parse(given)

    def _changed(self) -> None:
        whole = _numbers(self._whole)
        if self._now.size != self._whole.size or not _numbers(self._now).items() <= whole.items():
            self._whole = self._now

    def _press(self, place: Place) -> None:
        puzzle = self._now
        number = None if place in _numbers(puzzle) else _numbers(self._whole).get(place)
        if clue := clue_places(puzzle.size).get(place):
            side = list(getattr(puzzle, clue.side))
            side[clue.index] = number or 0
            change: dict[str, Any] = {clue.side: side}
        else:
            givens = [list(row) for row in puzzle.givens]
            givens[place[0]][place[1]] = number
            change = {"givens": givens}
        self.value = replace(puzzle, **change)

    def _outcome(self) -> Picture:
        return fitted(drawn(skyscrapers.solve(self._now)), 460, 280)

    def _show(self) -> None:
        faces, kept = faces_of(Position.start(self._now)), _numbers(self._now)
        for at, number in _numbers(self._whole).items():
            if at not in kept:
                name, _, looks = faces[at]
                faces[at] = Face(f"{name}, {number} dropped", symbol(number), [*looks, "dropped"])
        self._squares.show(faces)
        self._paint(self._verdict, self._outcome())
        self._say(
            f"{headline(skyscrapers.solve(self._now))}, with {count(len(kept), 'number')} kept.",
            "Press a clue to drop it, and again to bring it back.",
        )

    def _still(self) -> Picture:
        return drawn(self._now)


def _numbers(puzzle: Puzzle) -> dict[Place, int]:
    """The clues and givens, by their places on the board."""
    clues, rows = puzzle.clues, enumerate(puzzle.givens)
    givens = {(r, c): given for r, row in rows for c, given in enumerate(row) if given is not None}
    return givens | {at: clues[c] for at, c in clue_places(puzzle.size).items() if c in clues}
