"""Lesson 2's whole verifier assignment, marked by its rubric as a submission would be."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from puzzles.assignment import Marking, mark_class, model
from puzzles.assignment.console import Console
from puzzles.assignment.protocol import LOAD, METHODS, VERIFY
from puzzles.exercises import guard, source
from puzzles.exercises.attempt import HEAD_START
from puzzles.exercises.counterexample import Panel
from puzzles.exercises.exercise import Exercise
from puzzles.exercises.feedback import Feedback, Note, Verdict
from puzzles.exercises.plain import without_addresses, written
from puzzles.exercises.recorder import record
from puzzles.exercises.reports import not_attempted
from puzzles.exercises.trials import is_blank
from puzzles.skyscrapers.gridtext import parse_grid


class Assignment(Exercise):
    """An exercise whose answer is a class, which reads and prints."""

    def _feedback(self, answer: object) -> Feedback:
        if answer is None or answer is ...:
            return not_attempted(self.name)
        if not isinstance(answer, type):
            return Feedback(
                Verdict.WRONG_TYPE,
                f"The check needs the class itself, but got {written(answer, 60)}. "
                f"Give its name without brackets: check({self.name}).",
            )
        marking = mark_class(answer, guard=partial(guard.limited, budget=HEAD_START // 2))
        if marking.passed:
            return Feedback(Verdict.PASSED, f"Your class earns full marks.\n{marking}", table=True)
        if not any(marking.marks[method] for method in METHODS) and _does_nothing(answer):
            return not_attempted(self.name)
        report = f"Your class earns {marking.total:g} of {marking.out_of:g} marks.\n{marking}"
        return Feedback(Verdict.WRONG, without_addresses(report), *_evidence(answer, marking), True)

    def solution(self) -> Note:
        return Note(inspect.getsource(model.Skyscraper).rstrip())

    @property
    def starter(self) -> Note:
        methods = [getattr(model.Skyscraper, name) for name in METHODS]
        return Note(source.class_starter(model.Skyscraper, methods))


def _does_nothing(cls: type) -> bool:
    city = guard.run(cls, (), HEAD_START)
    methods = filter(None, (getattr(city.result, name, None) for name in METHODS))
    return city.returned and all(is_blank(guard.run(m, (), HEAD_START)) for m in methods)


def _evidence(cls: type, marking: Marking) -> tuple[tuple[Panel, ...], Callable[[], Any] | None]:
    """The picture and the run for the first method that lost marks."""
    for part in marking.parts:
        if example := part.example:
            panels = [Panel("Input", parse_grid(example.input))]
            if part.method == VERIFY and not example.circumstance:
                panels += [Panel("Right answer", example.expected)]
                panels += [Panel("Yours", example.actual[:70])]
            return tuple(panels), partial(record, _main(cls, example.input, part.method))
    return (), None


def _main(cls: type, text: str, method: str) -> Callable[[], object]:
    def main() -> object:
        with _typing(text):
            city = cls()
            city.loadPuzzle()
            return None if method == LOAD else getattr(city, method)()

    return main


def _typing(text: str) -> Any:
    console = Console()
    console.type(text)
    return console.attached()


SKYSCRAPER = Assignment(
    model.Skyscraper,
    hints=[
        "Start with loadPuzzle and print. Read lines with input(), and skip the empty ones.",
        "Keep the rows in self._rows. Helper methods and fields are private: start them with _.",
        "verifyPlacement is your verify_placement, and the picture's numbers are your all_sides.",
        "Right-align each number to len(str(DIM)) characters. A rule is as long as a row.",
    ],
    lesson=2,
)
