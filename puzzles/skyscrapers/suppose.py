"""Suppositions in words: "suppose 3 here; then ...; so it isn't"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from puzzles.skyscrapers.grid import Fault, Grid
from puzzles.skyscrapers.position import Candidate, Position
from puzzles.skyscrapers.refute import Plan, refutations
from puzzles.skyscrapers.techniques import TECHNIQUES, easiest
from puzzles.skyscrapers.techniques.deadends import dead_end, stuck
from puzzles.skyscrapers.techniques.sheet import Lane, Sheet
from puzzles.skyscrapers.techniques.technique import Deduction, Difficulty, Technique
from puzzles.skyscrapers.techniques.view import cell_of, named
from puzzles.trace import Mark, Role, Step
from puzzles.words import place, sentence

_MOST_WORDED = 3
_IN_ONE_LINE = [technique for technique in TECHNIQUES if technique.grade is not Difficulty.EXTREME]


@dataclass(frozen=True, slots=True)
class _Use:
    technique: Technique
    lane: Lane
    deduction: Deduction

    def again(self, sheet: Sheet) -> _Use | None:
        """The same idea on a sheet that may know less, if it still does part of its work."""
        effects = {*self.deduction.placed, *self.deduction.removed}
        for found in self.technique.find(sheet, [self.lane]):
            if not effects.isdisjoint([*found.placed, *found.removed]):
                return _Use(self.technique, self.lane, found)
        return None


@dataclass(frozen=True, slots=True)
class Supposition:
    """A candidate, and the deductions that lead from it to a dead end."""

    candidate: Candidate
    moves: Sequence[_Use | Supposition]

    def __len__(self) -> int:
        return 3 + sum(len(move) if isinstance(move, Supposition) else 1 for move in self.moves)

    def steps(self, sheet: Sheet, depth: int = 0) -> Iterator[Step[Position]]:
        """Tell it, and cross the candidate out on the sheet."""
        cell, height = cell_of(self.candidate), named(self.candidate.height)
        supposed = Mark(Role.SUPPOSED, cell)
        trial = sheet.supposing(self.candidate)
        opening = "Stuck again, so suppose also" if depth else "No technique applies, so suppose"
        reason = f"{opening} that {place(cell)} is {height}."
        yield Step("supposition", reason, trial.position(), (supposed,), depth + 1)
        for step in self._consequences(trial, depth + 1):
            yield replace(step, marks=(supposed, *step.marks))
        sheet.cross_out(self.candidate)
        reason = f"So {place(cell)} is not {height}."
        crossed = Mark(Role.EFFECT, self.candidate)
        yield Step("refuted", reason, sheet.position(), (crossed,), depth, key=not depth)

    def _consequences(self, trial: Sheet, depth: int) -> Iterator[Step[Position]]:
        for move in self.moves:
            if isinstance(move, Supposition):
                yield from move.steps(trial, depth)
            else:
                move.deduction.apply(trial)
                reason = sentence(f"then {move.deduction.clause}")
                yield Step(
                    move.technique.name, reason, trial.position(), move.deduction.marks, depth
                )
        fault = dead_end(trial)
        assert isinstance(fault, Fault), "a supposition is kept only if it fails"
        yield Step("contradiction", f"But now {fault}.", trial.position(), fault.marks, depth)


def shortest_supposition(sheet: Sheet, solution: Grid) -> Supposition:
    """Refute a candidate in as few steps as can be found, on a sheet with just this solution."""
    wrong = [
        candidate
        for index in sheet.open_cells()
        for candidate in sheet.candidates(index)
        if candidate.height != solution[candidate.row][candidate.column]
    ]

    def cost(refutation: Plan | Supposition) -> tuple[int, int]:
        """Of two that are as short, the one that comes nearer to deciding its cell."""
        return len(refutation), sheet.masks[sheet.index(refutation.candidate)].bit_count()

    plans = sorted(refutations(sheet, wrong), key=cost)[:_MOST_WORDED]
    return min((_worded(sheet, plan) for plan in plans), key=cost)


def _worded(sheet: Sheet, plan: Plan) -> Supposition:
    """Turn each narrowing of a lane into uses of named techniques, and keep those needed."""
    trial = sheet.supposing(plan.candidate)
    history = [(trial.copy(), move) for move in _moves(trial, plan)]
    kept: list[_Use | Supposition] = []
    for before, move in reversed(history):
        shorter = _replayed(before, kept)
        kept = [move, *kept] if shorter is None else shorter
    return Supposition(plan.candidate, kept)


def _moves(trial: Sheet, plan: Plan) -> Iterator[_Use | Supposition]:
    """Follow a plan to its dead end. Each move is given just before it is made."""
    for stage in plan.stages:
        while not stuck(trial, trial.lanes):
            if isinstance(stage, Plan):
                if not trial.allows(stage.candidate):
                    break
                yield _worded(trial, stage)
                trial.cross_out(stage.candidate)
            elif found := easiest(trial, [stage], _IN_ONE_LINE):
                technique, deduction = found
                yield _Use(technique, stage, deduction)
                deduction.apply(trial)
            else:
                break


def _replayed(sheet: Sheet, moves: Sequence[_Use | Supposition]) -> list[_Use | Supposition] | None:
    """Make the moves that still follow, and give them if they still reach a dead end."""
    made: list[_Use | Supposition] = []
    for move in moves:
        if stuck(sheet, sheet.lanes):
            return made
        if isinstance(move, _Use):
            if use := move.again(sheet):
                use.deduction.apply(sheet)
                made.append(use)
        elif sheet.allows(move.candidate):
            inner = _replayed(sheet.supposing(move.candidate), move.moves)
            if inner is not None:
                sheet.cross_out(move.candidate)
                made.append(Supposition(move.candidate, inner))
    return made if stuck(sheet, sheet.lanes) else None
