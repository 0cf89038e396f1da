"""What the searches work on, and the events that they report."""

from __future__ import annotations

from collections.abc import Generator, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Protocol


class Problem(Protocol):
    """A one-player game that may stop at any time, and is played for points."""

    def moves(self, state: Any) -> Iterable[tuple[Any, int, Any]]:
        """Each legal move, with its points and the state after it."""

    def ceiling(self, state: Any) -> int:
        """No play from the state scores more than this."""


@dataclass(slots=True, eq=False)
class Node:
    """A state, and the line of play by which a search came to it."""

    problem: Problem
    state: Hashable
    parent: Node | None = field(default=None, repr=False)
    move: Any = None
    points: int = 0
    """What the last move scored."""
    score: int = 0
    """What the whole line scored."""
    age: int = field(default_factory=count().__next__, repr=False)
    _hope: int | None = field(default=None, repr=False)

    def children(self) -> Iterator[Node]:
        for move, points, state in self.problem.moves(self.state):
            yield Node(self.problem, state, self, move, points, self.score + points)

    @property
    def hope(self) -> int:
        """The most that a game which starts with this line could score."""
        if self._hope is None:
            self._hope = self.score + self.problem.ceiling(self.state)
        return self._hope

    @property
    def line(self) -> list[Node]:
        """The nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def __lt__(self, other: Node) -> bool:
        """Order a heap: by highest hope, then by highest score, then first come first served."""
        return (other.hope, other.score, self.age) < (self.hope, self.score, other.age)


@dataclass(slots=True)
class Event:
    """One thing that a search did, to a node or a state."""

    subject: Any
    value: Any = None


class Visit(Event):
    """The search looks at a node, which leaves the frontier if there is one."""

    __slots__ = ()


class Add(Event):
    """A node joins the frontier."""

    __slots__ = ()


class Skip(Event):
    """A move leads to a state that has been seen, so its node never joins the frontier."""

    __slots__ = ()


class Drop(Event):
    """A node leaves the frontier unvisited, as its state was reached another way meanwhile."""

    __slots__ = ()


class Call(Event):
    """A recursive call starts."""

    __slots__ = ()


class Return(Event):
    """The latest call ends, with a value."""

    __slots__ = ()


class Recall(Event):
    """A call is answered at once, with a value from the memo."""

    __slots__ = ()


class Reject(Event):
    """A call ends at once, because of the fault that is its value."""

    __slots__ = ()


class Found(Event):
    """A call ends at once, because its state is a solution."""

    __slots__ = ()


class Stop(Event):
    """A loop ends, with the score that is its value."""

    __slots__ = ()


Search = Generator[Event, None, int]
"""Reports what it does, and returns the best score that it found."""
