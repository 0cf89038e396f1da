"""Pictures of Jolly Jumpers search and perfect play. Importing them tells `picture` of them."""

from puzzles.draw.search import atlas, graph, moment, options, race  # noqa: F401
