from puzzles.errors import PuzzleError

__all__ = ["PuzzleError"]
