"""What a puzzle may have that a format may have no room for."""

from enum import Flag, auto

from puzzles.skyscrapers.grid import PARK
from puzzles.skyscrapers.puzzle import Puzzle


class Feature(Flag):
    CLUES = auto()
    GIVENS = auto()
    EMPTY_CELLS = auto()
    PARKS = auto()
    GIVEN_PARKS = auto()
    DIAGONALS = auto()

    def __str__(self) -> str:
        return str(self.name).lower().replace("_", " ")


def features_of(puzzle: Puzzle) -> Feature:
    cells = {given for row in puzzle.givens for given in row}
    has = {
        Feature.CLUES: bool(puzzle.clues),
        Feature.GIVENS: cells != {None},
        Feature.EMPTY_CELLS: None in cells,
        Feature.PARKS: puzzle.parks > 0,
        Feature.GIVEN_PARKS: PARK in cells,
        Feature.DIAGONALS: puzzle.diagonals,
    }
    return Feature(sum(feature.value for feature in Feature if has[feature]))
