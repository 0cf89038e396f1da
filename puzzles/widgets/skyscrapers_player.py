"""Play a Skyscrapers puzzle, with pencil marks and with hints that say why."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as w

from puzzles import skyscrapers
from puzzles.draw.canvas import Picture
from puzzles.draw.layout import drawn
from puzzles.errors import PuzzleError
from puzzles.skyscrapers.grid import Cell
from puzzles.skyscrapers.pencil import entered, mark_toggled, tidied
from puzzles.skyscrapers.position import Position
from puzzles.skyscrapers.positiontext import parse_position, write_position
from puzzles.skyscrapers.puzzle import Puzzle
from puzzles.trace import Step
from puzzles.widgets.city_board import HEIGHT_KEYS, CityBoard, told
from puzzles.widgets.faces import faces_of
from puzzles.widgets.stepper import Stepper
from puzzles.words import count, quoted

SIZES = range(4, 10)


class SkyscrapersPlayer(CityBoard[Position]):
    """Play a puzzle, given as a `Puzzle` or as text in any format. `.value` is the `Position`."""

    def __init__(self, puzzle: Any = "4:2/1/3/2/1/3/2/2/2/3/3/1/3/1/2/2") -> None:
        super().__init__("Skyscrapers puzzle", puzzle)
        self._hint_levels: Sequence[Step[Position]] = ()
        self._level = 0
        self._pencil = self._make(w.ToggleButton, description="Pencil", tooltip="Key: P")
        self._automatic = self._make(w.ToggleButton, description="Automatic marks")
        self._watch(self._automatic, lambda: self._play(self._now))
        self._keys["p"] = lambda: setattr(self._pencil, "value", not self._pencil.value)
        for height, key in enumerate(HEIGHT_KEYS):
            self._keys[f"Shift+{key}"] = partial(self._mark_in, height)
        formats = [("Recognise it", None), *((name, name) for name in skyscrapers.FORMATS)]
        self._format = self._make(w.Dropdown, description="Format", options=formats)
        self._set(self._status, "roomy", True)
        self._text_box.children[-1].children += (self._format,)
        self._assemble(self._columns(self._squares.box, *self._controls()), self._setter())

    def _controls(self) -> list[w.Widget]:
        erase = self._button("Erase", self._erase, "Delete", "Backspace")
        return [
            self._row(*self._height_buttons.values()),
            self._row(erase, self._pencil, self._automatic),
            self._row(
                self._button("Hint", self._hint, "h"),
                self._button("Explain from here", self._explain),
                self._undo_button,
                self._redo_button,
            ),
            self._status,
            self._side_image,
        ]

    def _setter(self) -> w.Widget:
        size = min(max(self._size, SIZES[0]), SIZES[-1])
        grades = [str(grade) for grade in skyscrapers.Difficulty]
        self._new_size = self._make(w.Dropdown, description="Size", options=SIZES, value=size)
        self._new_grade = self._make(w.Dropdown, description="Grade", options=grades)
        new, reset = self._button("New puzzle", self._new), self._button("Reset", self._reset)
        return self._row(self._new_size, self._new_grade, new, reset, self._text_button)

    def _read(self, given: Any) -> Position:
        if isinstance(given, Position):
            return given
        if isinstance(given, Puzzle):
            return Position.start(given)
        if isinstance(given, str):
            return parse_position(given)
        raise PuzzleError(f"Give a puzzle, a position or the text of one, not {quoted(given)}.")

    _write: Callable[..., str] = staticmethod(write_position)

    def _load(self) -> None:
        self._play(parse_position(self._text.value, self._format.value))
        self._format.value = None  # the box now holds the position, in the kit's own format
        self._show()

    def _changed(self) -> None:
        super()._changed()
        self._hint_levels = ()

    def _heights(self) -> Sequence[Sequence[int | None]]:
        return self._now.heights

    # Moves

    def _play(self, position: Position) -> None:
        self.value = tidied(position) if self._automatic.value else position

    def _enter(self, cell: Cell, height: int | None) -> None:
        if self._pencil.value and height is not None:
            self._mark_in(height)
        else:
            self.value = entered(self._now, cell, height, automatic=self._automatic.value)

    def _mark_in(self, height: int) -> None:
        if cell := self._cell():
            position = self._now
            if position.heights[cell[0]][cell[1]] is not None:
                position = entered(position, cell, None, automatic=self._automatic.value)
            self.value = mark_toggled(position, cell, height)

    def _erase(self) -> None:
        if cell := self._cell():
            self._enter(cell, None)

    def _reset(self) -> None:
        self._play(Position.start(self._now.puzzle))

    def _new(self) -> None:
        size, grade, seed = self._new_size.value, self._new_grade.value, random.randrange(10**6)
        self._say(f"Making a puzzle of size {size}, graded {grade}...")
        self._play(Position.start(skyscrapers.generate(size, grade, seed)))
        self._say(f"A new puzzle of size {size}, graded {grade}, from seed {seed}.")

    # Help

    def _hint(self) -> None:
        """Give the next level of the hint. The last level makes its move."""
        if self._level + 1 < len(self._hint_levels):
            levels, level = self._hint_levels, self._level + 1
        else:
            levels, level = skyscrapers.hint(self._now).levels, 0
        if level == len(levels) - 1:
            self._play(levels[level].state)
        self._hint_levels, self._level = levels, level
        self._show()

    def _explain(self) -> None:
        self._say("Working it out...")
        self._open(Stepper(skyscrapers.explain(self._now)))
        self._say("Step through the explanation below. Your own position stays as it is.")

    def _show(self) -> None:
        position = self._now
        faults = list(position.faults())
        hint = self._hint_levels[self._level] if self._hint_levels else None
        marks = [*(hint.marks if hint else ()), *(m for fault in faults for m in fault.marks)]
        solved = position.is_solved
        self._show_board(faces_of(position), () if solved else marks, position.puzzle.values)
        if solved:
            self._say("Solved! Every line holds each height, and every clue is met.", look="done")
        elif hint:
            self._say(f"Hint {self._level + 1} of {len(self._hint_levels)}. {hint.reason}")
        elif faults:
            self._say(told(faults), look="error")
        else:
            empty = sum(row.count(None) for row in position.heights)
            self._say(
                f"{count(empty, 'cell')} to go. Choose a cell and type a height; Shift pencils it. "
                "Choose a clue to look along its line."
            )
        self._show_side()

    def _still(self) -> Picture:
        return drawn(self._now)
