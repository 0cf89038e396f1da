"""Jolly Jumpers: its rules, perfect play, and searches that can be watched."""

from puzzles.jumpers.board import Board, Move
from puzzles.jumpers.census import atlas
from puzzles.jumpers.coach import options, review
from puzzles.jumpers.finder import find_board
from puzzles.jumpers.game import Game
from puzzles.jumpers.graphs import graph
from puzzles.jumpers.racing import race
from puzzles.jumpers.searches import source
from puzzles.jumpers.solver import best_score, solve
from puzzles.jumpers.table import ScoreTable, score_table
from puzzles.jumpers.text import parse
from puzzles.jumpers.watching import watch

__all__ = [
    "Board",
    "Game",
    "Move",
    "ScoreTable",
    "atlas",
    "best_score",
    "find_board",
    "graph",
    "options",
    "parse",
    "race",
    "review",
    "score_table",
    "solve",
    "source",
    "watch",
]
