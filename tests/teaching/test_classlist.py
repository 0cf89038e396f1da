import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles import PuzzleError
from puzzles.teaching.worksheets.classlist import names_in, read_class

NAMES = ["Zoë Núñez", "Bo King"]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Núñez\nBo King",
        "\n  Zoe\u0308\u00a0 Núñez \r\n\r\nBo\u200b King\r",
        "# Monday\nZoë Núñez,,\n,,\nBo King,,\n",
        "Zoë\tNúñez\nBo\tKing\n",
        'Name\n"Zoë Núñez"\nName\nBo King\n```\n',
        "ID,Student Name,Email\n1,Zoë Núñez,u1@example.org\n2,Bo King,u2@example.org\n",
        "sep=;\nStudents\n\nSurname;First_name;Mark\nNúñez;Zoë;3,5\nKing;Bo;4\n;;7,5\n",
        "Name;Vorname\nNúñez;Zoë\nKing;Bo\n",
        "Student,ID\n    Points Possible,\nZoë Núñez,1\nBo King,2\n",
        "| Name | ID |\n|---|---|\n| Zoë Núñez | 1 |\n| Bo King | 2 |\n",
    ],
)
def test_a_list_reads_however_it_was_laid_out(text):
    assert names_in(text) == NAMES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_list_reads_however_it_was_encoded(tmp_path, encoding):
    (tmp_path / "class.csv").write_bytes("\r\n".join(["Name", *NAMES]).encode(encoding))
    assert read_class(tmp_path / "class.csv") == NAMES


def test_a_surname_may_come_first_and_names_may_repeat():
    assert (
        names_in("King, Bo\nKing, Bo") == names_in("Name\nKing, Bo\nKing, Bo") == ["King, Bo"] * 2
    )


@given(
    st.lists(st.from_regex(r"[A-ZÉŁЖ李][é'\"b,;]{1,5}z( [XY]z)?", fullmatch=True), min_size=1),
    st.sampled_from(",;\t"),
)
def test_what_the_csv_module_writes_reads_back(names, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("ID", "Name"), *enumerate(names)])
    assert names_in(text.getvalue()) == names


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no names"),
        (b"ID,Name\n", "no names"),
        (b"Bo King\n1001,Al King\n", "Line 2 holds more than a name.*headings"),
        (b"ID,Name\n1,King, Bo\n", "Line 2 has 3 cells under 2 headings"),
        (b"ID,Name,Group\n1,Bo,A\n2,,A\n", "Line 3 has no name under 'Name'"),
        (b"PK\x03\x04", "Save the class list as CSV"),
        (b"x" * 200_000, "field limit"),
    ],
    ids=range(7),
)
def test_a_doubtful_list_is_refused_with_its_cause(tmp_path, data, message):
    (tmp_path / "class.csv").write_bytes(data)
    with pytest.raises(PuzzleError, match=f"class.csv.*{message}"):
        read_class(tmp_path / "class.csv")
