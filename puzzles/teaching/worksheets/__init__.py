"""Printed worksheets of either puzzle, with a separate answer key."""

from puzzles.teaching.worksheets.booklet import worksheet

__all__ = ["worksheet"]
