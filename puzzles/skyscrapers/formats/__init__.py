"""Read and write puzzles in seven formats. docs/formats.md describes each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from puzzles.errors import PuzzleError
from puzzles.reading import NumberedLine, lines_of
from puzzles.skyscrapers.formats import filled, lists, picture, puzzlekit, puzzlink, towers
from puzzles.skyscrapers.formats.features import Feature, features_of
from puzzles.skyscrapers.formats.recognise import recognise
from puzzles.skyscrapers.puzzle import Puzzle
from puzzles.words import listed, quoted

__all__ = ["FORMATS", "parse", "write"]


class _Format(NamedTuple):
    read: Callable[[Sequence[NumberedLine]], Puzzle]
    write: Callable[[Puzzle], str]
    holds: Feature


_PLAIN = Feature.CLUES | Feature.EMPTY_CELLS
_FORMATS = {
    "picture": _Format(picture.read, str, ~Feature(0)),
    "grid": _Format(filled.read, filled.write, Feature.GIVENS),
    "towers": _Format(towers.read, towers.write, _PLAIN | Feature.GIVENS),
    "puzzlink": _Format(puzzlink.read, puzzlink.write, _PLAIN | Feature.GIVENS),
    "puzzlekit": _Format(puzzlekit.read, puzzlekit.write, ~Feature.GIVEN_PARKS),
    "codewars": _Format(lists.read_codewars, lists.write_codewars, _PLAIN),
    "rush01": _Format(lists.read_rush01, lists.write_rush01, _PLAIN),
}
FORMATS = tuple(_FORMATS)


def parse(text: str | bytes, format: str | None = None) -> Puzzle:
    """Read a puzzle. Only a bare list of clues needs its `format` named.

    >>> print(parse("4://///1//3/3/3///1///3"))
      . . . .
      -------
    3|. . . .|1
    3|. . . .|.
    .|. . . .|.
    .|. . . .|3
      -------
      . 1 . 3
    """
    chosen = None if format is None else _named(format)
    lines = lines_of(text)
    if not lines:
        raise PuzzleError("The input is empty: it holds no puzzle.")
    return (chosen or _FORMATS[recognise(lines)]).read(lines)


def write(puzzle: Puzzle, format: str = "picture") -> str:
    """Write a puzzle. A format that can't hold all of it refuses it.

    >>> write(Puzzle(2, top=[2, 0]), "puzzlink")
    'https://puzz.link/p?skyscrapers/2/2/2m'
    """
    chosen = _named(format)
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(f"Expected a Puzzle to write, but got {quoted(puzzle)}.")
    if lost := features_of(puzzle) & ~chosen.holds:
        raise PuzzleError(
            f"The {format} format can't hold this puzzle's {listed(lost)}. "
            "The picture format holds every puzzle."
        )
    return chosen.write(puzzle)


def _named(format: str) -> _Format:
    if format not in FORMATS:
        raise PuzzleError(f"A format is {listed(FORMATS, 'or')}, not {quoted(format)}.")
    return _FORMATS[format]
