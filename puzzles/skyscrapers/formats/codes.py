"""Find a puzzle that is written as one word, an ID or a link, in the text around it."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from puzzles.errors import PuzzleError
from puzzles.reading import NumberedLine

_WORD = re.compile(r"""[^\s"'`;<>()\[\]]+""")
_CONTINUATION = re.compile(r"(?=.*[0-9])[0-9a-z_/,.]+")

Code = tuple[int, re.Match[str]]


def matching(pattern: re.Pattern[str], lines: Sequence[NumberedLine]) -> Iterator[Code]:
    """The words that match, each with the number of its line."""
    for number, line in lines:
        for word in _WORD.findall(line):
            if match := pattern.fullmatch(unquote(word)):
                yield number, match


def the_only(pattern: re.Pattern[str], lines: Sequence[NumberedLine], what: str) -> Code | None:
    """The one word that matches, if any. A second, or a stray piece of it, is never dropped."""
    found = list(matching(pattern, lines))
    if not found:
        return None
    first, code = found[0]
    for number, other in found[1:]:
        if other[0] != code[0]:
            raise PuzzleError(f"Line {number} has a second {what}: give one puzzle at a time.")
    for number, line in lines:
        if number == first + 1 and line != code[0] and _CONTINUATION.fullmatch(line):
            raise PuzzleError(
                f"Line {number} seems to continue the {what} on line {first}: join them."
            )
    return first, code
