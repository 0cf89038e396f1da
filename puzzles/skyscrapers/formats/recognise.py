"""Tell a text's format from its shape. A damaged text still goes to the reader that can say why."""

from collections.abc import Sequence

from puzzles.errors import PuzzleError
from puzzles.reading import NumberedLine, integer
from puzzles.skyscrapers.formats import codes, lists, picture, puzzlink, settings, symbols, towers
from puzzles.words import count, quoted


def recognise(lines: Sequence[NumberedLine]) -> str:
    plain = picture.without_rules(lines)
    if settings.are_among(lines) or any(picture.is_row(line) for _, line in plain):
        return "picture"
    if any(codes.matching(towers.ID, lines)):
        return "towers"
    if any(link["path"] for _, link in codes.matching(puzzlink.LINK, lines)):
        return "puzzlink"
    if data := symbols.data_of(lists.without_naming(plain)):
        return _by_shape([symbols.words(line) for _, line in data])
    if any(codes.matching(towers.ID_START, lines)):
        return "towers"
    if any(codes.matching(puzzlink.LINK, lines)) or any("://" in line for _, line in lines):
        return "puzzlink"
    raise PuzzleError(
        f"Line {lines[0][0]}, {quoted(lines[0][1])}, starts no puzzle in a known format: "
        "a picture, a grid, a Towers ID, a puzz.link link, PuzzleKit text or a list of clues."
    )


def _by_shape(rows: Sequence[Sequence[str]]) -> str:
    """Tell apart the formats that are nothing but rows of clues and cells."""
    first, widths = rows[0], [len(row) for row in rows]
    gives_width = len(rows) > 1 and integer(first[0]) == widths[1]
    if len(rows) > 1 and widths[1] == widths[0] + 2 and not gives_width:
        return "picture"
    is_column_of_clues = len(rows) >= 4 and set(widths) == {1}
    if widths[0] == 1 and not is_column_of_clues:
        return "grid"
    is_header = widths[0] == 3 or (widths[0] == 4 and first[3].isalpha())
    if is_header and widths != [3] * 4 and (len(rows) > 1 or first[0] == first[1]):
        return "puzzlekit"
    wrong_count = (
        " Either way, it needs as many for each of the 4 sides." if sum(widths) % 4 else ""
    )
    raise PuzzleError(
        f"A bare list of {count(sum(widths), 'clue')} doesn't show its order, so name the format: "
        "codewars (clockwise from the top left) or rush01 (top, bottom, left, right)." + wrong_count
    )
