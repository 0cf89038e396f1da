"""Boards that several test modules share."""

from functools import cache

from hypothesis import strategies

from puzzles.jumpers import Board
from tests.jumpers.oracle import all_scores

GREED_FAILS = "..#./..#./##../...."
MEMO_FAILS = "..../.##./#.../...."

oracle = cache(all_scores)


def right_score(board):
    return oracle(board.rows, board.columns)[board.bits]


def boards(*shapes):
    return strategies.sampled_from(shapes).flatmap(
        lambda shape: strategies.integers(0, 2 ** (shape[0] * shape[1]) - 1).map(
            lambda bits: Board(*shape, bits)
        )
    )
