"""Put pages on paper: in black and white, with text that a PDF reader can search."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO

import matplotlib.style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from puzzles.draw.canvas import Picture
from puzzles.draw.shapes import Arrow, Group, Label, Shape
from puzzles.teaching.worksheets.fonts import USUAL, families

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
"""Width and height in points, the unit of a page."""
POINTS_AN_INCH = 72
BLACK = "#000000"

_ALIGN = {"left": "left", "centre": "center", "right": "right"}
_HALF_A_DIGIT = 0.365


def figure(page: Picture) -> Figure:
    result = Figure((page.width / POINTS_AN_INCH, page.height / POINTS_AN_INCH))
    axes = result.add_axes((0, 0, 1, 1))
    replace(page, shapes=tuple(_drawing(page.shapes))).draw_on(axes)
    for label in _labels(page.shapes):
        axes.text(
            label.x,
            label.y + _HALF_A_DIGIT * label.size,
            label.text,
            fontproperties=_font(label.text, label.size, label.bold),
            color=BLACK,
            horizontalalignment=_ALIGN[label.align],
            parse_math=False,
            usetex=False,
        )
    return result


def pdf(pages: Iterable[Picture], title: str) -> bytes:
    """The same pages always give the same bytes, whatever the user's matplotlib settings."""
    out = BytesIO()
    with (
        matplotlib.style.context("default"),
        PdfPages(out, metadata={"Title": title, "CreationDate": None}) as document,
    ):
        for page in pages:
            document.savefig(figure(page))
    return out.getvalue()


def squeezed(label: Label, room: float) -> Label:
    """A label in type small enough to fit."""
    font = _font(label.text, label.size, label.bold)
    width = text_to_path.get_text_width_height_descent(label.text, font, ismath=False)[0]
    return replace(label, size=label.size * room / width) if width > room else label


def _font(text: str, size: float, bold: bool) -> FontProperties:
    needed = families(text) or [USUAL]
    return FontProperties(needed, weight=700 if bold and needed == [USUAL] else 400, size=size)


def _labels(shapes: Iterable[Shape]) -> Iterator[Label]:
    """All the text, placed on the page itself."""
    for shape in shapes:
        if isinstance(shape, Label):
            yield shape
        elif isinstance(shape, Group):
            for label in _labels(shape.shapes):
                x, y = shape.x + shape.scale * label.x, shape.y + shape.scale * label.y
                yield replace(label, x=x, y=y, size=shape.scale * label.size)


def _drawing(shapes: Iterable[Shape]) -> Iterator[Shape]:
    """All but the text, in shades that survive a photocopier."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield replace(shape, shapes=tuple(_drawing(shape.shapes)))
        elif isinstance(shape, Arrow):
            yield replace(shape, colour=BLACK)
        elif not isinstance(shape, Label):
            yield replace(shape, fill=shape.fill and _grey(shape.fill), edge=shape.edge and BLACK)


def _grey(colour: str) -> str:
    """Tints stay pale, and all else turns black."""
    lightness = sum(to_rgb(colour)) / 3
    return to_hex((lightness,) * 3) if lightness > 0.8 else BLACK
