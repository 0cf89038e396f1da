"""Mark a folder of submissions of the verifier assignment, as `puzzles mark` does."""

from puzzles.teaching.marking.batch import mark_folder
from puzzles.teaching.marking.overview import ClassMarks
from puzzles.teaching.marking.sample import made_up_class

__all__ = ["ClassMarks", "made_up_class", "mark_folder"]
