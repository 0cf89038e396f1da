"""Grades for Jolly Jumpers boards. As in Skyscrapers, a grade names the weakest play that wins."""

from functools import cache
from random import Random

from puzzles.errors import PuzzleError
from puzzles.jumpers import Board, best_score, solve
from puzzles.jumpers.bits import successors
from puzzles.skyscrapers import Difficulty
from puzzles.skyscrapers.dice import shuffled

PAWNS = {4: 6, 5: 6}
"""The pawns on a board of each size: few enough to play out with a pencil."""
LEAST_JUMPS = 3
MOST_DRAWS = 20_000


def grade(board: Board) -> Difficulty:
    """Easy if jumps alone reach the best score. Otherwise, by the jumps to be turned down.

    >>> from puzzles.jumpers import parse
    >>> [str(grade(parse(text))) for text in ("#./#./..", "#./.#/..", "..../#..#/.#../.#..")]
    ['easy', 'hard', 'extreme']
    """
    score = cache(best_score)

    @cache
    def by_jumps_alone(board: Board) -> int:
        jumps = [(move, after) for move, after in successors(board) if move.captured]
        return max((move.points + by_jumps_alone(after) for move, after in jumps), default=0)

    @cache
    def refusals(board: Board) -> int:
        """The fewest slides that a best line makes while a jump is on offer."""
        if score(board) == 0:
            return 0
        moves = list(successors(board))
        on_offer = any(move.captured for move, _ in moves)
        return min(
            (on_offer and not move.captured) + refusals(after)
            for move, after in moves
            if move.points + score(after) == score(board)
        )

    if by_jumps_alone(board) == score(board):
        return Difficulty.EASY
    return (Difficulty.HARD, Difficulty.EXTREME, Difficulty.UNREASONABLE)[min(refusals(board), 2)]


def generate(size: int, difficulty: Difficulty, seed: int) -> Board:
    """A square board of exactly this grade, whose best play is not over at once."""
    dice, empty = Random(seed), Board(size, size)
    for _ in range(MOST_DRAWS):
        board = empty.toggled(*shuffled(empty.squares, dice)[: PAWNS[size]])
        jumps = sum(1 for move in solve(board).moves if move.captured)
        if jumps >= LEAST_JUMPS and grade(board) is difficulty:
            return board
    raise PuzzleError(f"None of {MOST_DRAWS:,} boards came out {difficulty}. Try another seed.")
