"""Skyscrapers: verify a grid; read, solve, explain, grade and set a puzzle."""

from puzzles.skyscrapers.backtracking import backtrack
from puzzles.skyscrapers.explain import explain
from puzzles.skyscrapers.formats import FORMATS, parse, write
from puzzles.skyscrapers.generate import generate
from puzzles.skyscrapers.grade import difficulty
from puzzles.skyscrapers.grid import Grid, visible
from puzzles.skyscrapers.gridtext import parse_grid
from puzzles.skyscrapers.hint import hint
from puzzles.skyscrapers.position import Position
from puzzles.skyscrapers.puzzle import Puzzle
from puzzles.skyscrapers.skyline import Skyline, survey
from puzzles.skyscrapers.solve import solutions
from puzzles.skyscrapers.techniques.technique import Difficulty
from puzzles.skyscrapers.verdict import solve

__all__ = [
    "FORMATS",
    "Difficulty",
    "Grid",
    "Position",
    "Puzzle",
    "Skyline",
    "backtrack",
    "difficulty",
    "explain",
    "generate",
    "hint",
    "parse",
    "parse_grid",
    "solutions",
    "solve",
    "survey",
    "visible",
    "write",
]
