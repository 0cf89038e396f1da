"""Jolly Jumpers: its rules, perfect play, and searches that can be watched."""

from puzzles.jumpers.board import Board, Move
from puzzles.jumpers.coach import options, review
from puzzles.jumpers.finder import find_board
from puzzles.jumpers.game import Game
from puzzles.jumpers.solver import best_score, solve
from puzzles.jumpers.table import ScoreTable, score_table
from puzzles.jumpers.text import parse

__all__ = [
    "Board",
    "Game",
    "Move",
    "ScoreTable",
    "best_score",
    "find_board",
    "options",
    "parse",
    "review",
    "score_table",
    "solve",
]
