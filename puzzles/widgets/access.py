"""The one small anywidget: it brings a panel its keys, its spoken names and its style sheet."""

from importlib.resources import files

import anywidget
import traitlets

from puzzles.draw.palette import css_variables
from puzzles.jumpers.board import MOST_SQUARES


def _text(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8")


class Access(anywidget.AnyWidget):
    """Sends `{"key": ..., "place": ...}` for each of its `shortcuts`, and as the focus moves."""

    _esm = _text("puzzles.widgets", "access.js")
    _css = "\n".join(
        [
            f".puzzles-panel {{ {css_variables()} }}",
            *(f".puzzles-across-{n} {{ --across: {n}; }}" for n in range(1, MOST_SQUARES + 1)),
            _text("puzzles.draw", "frames.css"),
            _text("puzzles.widgets", "panel.css"),
            _text("puzzles.widgets", "slides.css"),
        ]
    )

    shortcuts = traitlets.List(traitlets.Unicode()).tag(sync=True)
