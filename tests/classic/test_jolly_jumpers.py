import pytest

from puzzles import JollyJumpers, PuzzleError
from tests.jumpers.oracle import all_scores
from tests.records import records


def test_the_48_examples():
    examples = records("jumpers-examples")
    assert len(examples) == 48
    assert [JollyJumpers().maxScore(e["layout"]) for e in examples] == [
        e["score"] for e in examples
    ]


def test_every_board_against_the_oracle():
    def layout(bits):
        squares = "".join("#" if bits >> i & 1 else "." for i in range(16))
        return [squares[i : i + 4] for i in range(0, 16, 4)]

    scores = [JollyJumpers().maxScore(layout(bits)) for bits in range(1 << 16)]
    assert scores == list(all_scores(4, 4))
    assert sum(scores) == 646_952


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        (["...."] * 3, "3 by 4"),
        (["....."] * 5, "5 by 5"),
        (["....", "...", "....", "...."], "Row 2 has 3 squares"),
        (["....", "..x.", "....", "...."], "Row 2 has 'x' in column 3"),
        ("................", "list of strings"),
        (None, "list of strings"),
    ],
)
def test_bad_layouts(layout, message):
    with pytest.raises(PuzzleError, match=message):
        JollyJumpers().maxScore(layout)
