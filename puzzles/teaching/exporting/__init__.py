"""Notebooks and traces as web pages that need no kernel and no network."""

from puzzles.teaching.exporting.site import export

__all__ = ["export"]
