"""The one error that bad input raises."""


class PuzzleError(ValueError):
    """Input that can't be used. The message names the cause and the place."""
