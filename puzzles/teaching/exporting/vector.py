"""Pictures as SVG, in parts that the frames of a trace share.

One step changes little of a picture. So each distinct part is stored once, under a number, and a
frame costs hundreds of bytes where a PNG would cost tens of thousands.
"""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from puzzles.draw.paint import HALF_A_DIGIT, arrow_outline, text_width
from puzzles.draw.shapes import Arrow, Box, Disc, Group, Label, Outline, Painted, Shape

Part = str | tuple[str, *tuple[int, ...]]
"""Some text, or the transform of a group followed by the numbers of its members."""

_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}


class Parts(dict[Part, int]):
    """Numbers each part when it is first asked for."""

    def __missing__(self, part: Part) -> int:
        self[part] = len(self)
        return self[part]

    def group(self, shapes: Iterable[Shape], transform: str = "") -> int:
        return self[(transform, *map(self._shape, shapes))]

    def _shape(self, shape: Shape) -> int:
        if isinstance(shape, Group):
            moved = f"translate({shape.x:g} {shape.y:g}) scale({shape.scale:g})"
            return self.group(shape.shapes, moved)
        return self[_element(shape)]


@lru_cache(maxsize=8192)
def _element(shape: Box | Disc | Outline | Arrow | Label) -> str:
    match shape:
        case Box(x, y, w, h):
            return f"<path d='M{x:g} {y:g}h{w:g}v{h:g}h{-w:g}z'{_paint(shape)}/>"
        case Disc(x, y, radius):
            return f"<circle cx='{x:g}' cy='{y:g}' r='{radius:g}'{_paint(shape)}/>"
        case Outline(points):
            path = " ".join(f"{x:g} {y:g}" for x, y in points) + ("z" if shape.fill else "")
            return f"<path d='M{path}'{_paint(shape)}/>" if points else ""
        case Arrow():
            return _element(arrow_outline(shape))
        case Label():
            return _text(shape)


def _paint(shape: Painted) -> str:
    paint = f" fill='{escape(shape.fill)}'" if shape.fill else ""
    if shape.edge:
        paint += f" stroke='{escape(shape.edge)}' stroke-width='{shape.stroke:g}'"
    if shape.edge and shape.dashes:
        paint += f" stroke-dasharray='{' '.join(f'{d * shape.stroke:g}' for d in shape.dashes)}'"
    return paint


def _text(label: Label) -> str:
    """Text is set at size 100 and scaled, since browsers round tiny type up or away.

    The reader may lack the kit's font, so a word is also told how wide it must be.
    """
    text = "".join(c if c.isprintable() else " " for c in label.text)  # XML has no controls
    y = label.y + HALF_A_DIGIT * label.size
    length = f" textLength='{text_width(text, 100, label.bold):.0f}'" if len(text) > 2 else ""
    weight = " font-weight='bold'" if label.bold else ""
    return (
        f"<text transform='translate({label.x:g} {y:g}) scale({label.size / 100:g})' "
        f"fill='{escape(label.colour)}' text-anchor='{_ANCHORS[label.align]}'"
        f"{weight}{length}>{escape(text)}</text>"
    )
