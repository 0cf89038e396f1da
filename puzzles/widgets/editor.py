"""A panel that holds a value, with undo and redo, and a box for copying and pasting it."""

from typing import Any, Generic, TypeVar

import ipywidgets as w
import traitlets

from puzzles.history import History
from puzzles.widgets.panel import Panel

Value = TypeVar("Value")


class Editor(Panel, Generic[Value]):
    """`.value` can be read, set and observed. Every change to it can be undone."""

    value = traitlets.Any()

    def __init__(self, name: str, first: object) -> None:
        self._history = History(self._read(first))
        super().__init__(name)
        self._undo_button = self._button("Undo", self._undo, "Ctrl+z", "u")
        self._redo_button = self._button("Redo", self._redo, "Ctrl+y", "Ctrl+Shift+z", "r")
        self._text = self._make(w.Textarea, description="Copy this, or paste over it", rows=8)
        self._text_box = self._make(
            w.VBox,
            "hidden",
            children=(self._text, self._row(self._button("Load", self._load))),
        )
        self._text_button = self._make(w.ToggleButton, description="Copy or paste")
        self._watch(self._text_button, self._show_text)

    # What each editor says for itself

    def _read(self, given: object) -> Value:
        """Make a value of text or of whatever else a person might give, or raise `PuzzleError`."""
        raise NotImplementedError

    def _write(self, value: Value) -> str:
        """Text that `_read` reads back."""
        return str(value)

    def _show(self) -> None:
        """Bring the board and the status line up to date."""
        raise NotImplementedError

    def _changed(self) -> None:
        """Forget whatever belonged to the value before."""
        self._open(None)

    # What they share

    @property
    def _now(self) -> Value:
        return self._history.now

    def _assemble(self, *parts: w.Widget) -> None:
        self.value = self._now
        super()._assemble(*parts, self._text_box)

    @traitlets.validate("value")
    def _validate(self, proposal: Any) -> Value:
        return self._read(proposal.value)

    @traitlets.observe("value")
    def _on_value(self, _: object) -> None:
        self._history.do(self.value)
        self._changed()
        self._show()
        self._set(self._undo_button, "off", not self._history.can_undo)
        self._set(self._redo_button, "off", not self._history.can_redo)
        self._show_text()

    def _undo(self) -> None:
        self._history.undo()
        self.value = self._now

    def _redo(self) -> None:
        self._history.redo()
        self.value = self._now

    def _show_text(self) -> None:
        self._set(self._text_box, "hidden", not self._text_button.value)
        if self._text_button.value:
            self._text.value = self._write(self._now)

    def _load(self) -> None:
        self.value = self._text.value
        self._show()  # also when nothing changed, to clear an earlier error
