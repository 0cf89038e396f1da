"""Read a class list as people save it: a name on each line, or a spreadsheet's export."""

import csv
import io
import re
import unicodedata
from collections import Counter
from pathlib import Path

from puzzles.errors import PuzzleError
from puzzles.reading import decode
from puzzles.words import listed, quoted

Row = list[str]

_DELIMITERS = "\t;,|"
_HEADINGS = {
    "whole": "name names fullname student students studentname pupil pupilname displayname",
    "first": "first firstname firstnames givenname givennames forename prénom vorname",
    "last": "last lastname surname familyname nom nachname",
    "user": "username user login userid",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_NOT_A_NAME = re.compile(r"(?i)total|points possible|sep=.?|[\W_]*")
_HOW = "Put a row of headings on top, with Name, or First name and Last name, above the names."


def read_class(path: Path) -> list[str]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise PuzzleError(f"There is no class list to read at {path}: {error.strerror}.") from None
    if data.startswith(_NOT_TEXT):
        raise PuzzleError(f"{path} is not plain text. Save the class list as CSV.")
    try:
        return names_in(decode(data))
    except (PuzzleError, csv.Error) as error:
        raise PuzzleError(f"{path}: {error}") from None


def names_in(text: str) -> list[str]:
    """The names in a class list, in order. Two students may share one.

    >>> names_in("Ada\\nKing, Bo\\n"), names_in("ID;Last name;First name\\n7;King;Bo\\n")
    (['Ada', 'King, Bo'], ['Bo King'])
    """
    tables = [_table(text, delimiter) for delimiter in _DELIMITERS]
    headed = [(table, i) for table in tables for i, (_, row) in enumerate(table) if _columns(row)]
    if headed:
        table, i = max(headed, key=lambda found: len(found[0][found[1]][1]))
        names = _under(table[i][1], table[i + 1 :])
    else:
        names = [_whole_line(number, line) for number, line in _lines(text)]
    if not (names := [name for name in names if not _NOT_A_NAME.fullmatch(name)]):
        raise PuzzleError("The class list has no names.")
    return names


def tidy(text: str) -> str:
    """One line, with accents joined to their letters and nothing invisible in it."""
    shown = (c for c in text if c.isspace() or c == "\u200c" or unicodedata.category(c)[0] != "C")
    return unicodedata.normalize("NFC", " ".join("".join(shown).split()))


def repeated(names: list[str]) -> list[str]:
    return [name for name, times in Counter(names).items() if times > 1]


def _lines(text: str) -> list[tuple[int, str]]:
    lines = enumerate(io.StringIO(text, newline=None), start=1)
    return [(number, line) for number, line in lines if tidy(line) and line[0] != "#"]


def _table(text: str, delimiter: str) -> list[tuple[int, Row]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    rows = [(reader.line_num, [tidy(cell) for cell in row]) for row in reader]
    return [(number, row) for number, row in rows if any(row) and not row[0].startswith("# ")]


def _columns(row: Row) -> list[int]:
    """Where the parts of a name are, if this is a row of headings."""
    meanings = [_MEANINGS.get(re.sub(r"[\W_]", "", cell.casefold())) for cell in row]
    for parts in ("first", "last"), ("whole", "last"), ("first", "whole"), ("whole",):
        if all(part in meanings for part in parts):
            return [meanings.index(part) for part in parts]
    return [meanings.index(part) for part in ("last", "first", "user") if part in meanings][:1]


def _under(headings: Row, rows: list[tuple[int, Row]]) -> list[str]:
    columns, names = _columns(headings), []
    for number, row in rows:
        if row == headings:  # a long export repeats them
            continue
        if len(headings) == 1:
            names.append(", ".join(filter(None, row)))
        elif any(row[len(headings) :]):
            raise PuzzleError(
                f"Line {number} has {len(row)} cells under {len(headings)} headings. "
                "Put quotes round a name that holds a comma."
            )
        elif name := " ".join(row[i] for i in columns if i < len(row)).strip():
            names.append(name)
        elif sum(map(bool, row)) > 1:
            under = listed([quoted(headings[i]) for i in columns], "or")
            raise PuzzleError(f"Line {number} has no name under {under}.")
    return names


def _whole_line(number: int, line: str) -> str:
    """Without headings, a line is one name, perhaps in two parts. More would be a guess."""
    delimiter = next((d for d in _DELIMITERS if d in line), ",")
    cells = [cell for _, row in _table(line, delimiter) for cell in row if cell]
    if len(cells) > 2 or (len(cells) == 2 and re.search(r"[\d@]", "".join(cells))):
        raise PuzzleError(f"Line {number} holds more than a name: {quoted(tidy(line))}. {_HOW}")
    return (", " if delimiter == "," else " ").join(cells)
