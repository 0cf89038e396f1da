"""Jolly Jumpers: its rules, perfect play, and searches that can be watched."""

from puzzles.jumpers.board import Board, Move
from puzzles.jumpers.game import Game
from puzzles.jumpers.solver import best_score, solve
from puzzles.jumpers.table import ScoreTable, score_table
from puzzles.jumpers.text import parse

__all__ = ["Board", "Game", "Move", "ScoreTable", "best_score", "parse", "score_table", "solve"]
