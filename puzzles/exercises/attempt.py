"""One check of one answer: run it on the cases, find the first failure, and say why."""

from __future__ import annotations

import random
from dataclasses import dataclass
from functools import partial
from typing import Any

from puzzles.exercises import guard, mishaps
from puzzles.exercises.counterexample import Panel, result_panel
from puzzles.exercises.feedback import Feedback, Verdict
from puzzles.exercises.plain import Misfit, conformed, fresh, same, written
from puzzles.exercises.recorder import record
from puzzles.exercises.snapshots import snapshot, snapshot_of_all
from puzzles.exercises.standard import MOST_WORK, Case, Function, Standard
from puzzles.words import count, sentence

WORK_FACTOR = 20
HEAD_START = 500_000
"""Work that any answer may do, so that an import or a small table costs it nothing."""
BLANK_WORK = 2
"""A function that runs more lines than this has been attempted, whatever it returns."""


@dataclass(frozen=True, slots=True)
class Trial:
    """An answer's run on one case, and the verdict on that run alone."""

    case: Case
    run: guard.Run
    verdict: Verdict
    result: Any = None
    remark: str = ""

    def behaves_like(self, other: Trial) -> bool:
        return self.verdict is other.verdict and same(self.result, other.result)


def trial(function: Function, case: Case, budget: int) -> Trial:
    """Run a function on a copy of a case, and judge what it did."""
    given = fresh(case.arguments)
    run = guard.run(function, given, budget)
    if not run.returned:
        return Trial(case, run, mishaps.verdict(run))
    try:
        result = conformed(run.result, case.kind)
    except Misfit as misfit:
        if run.result is not None:
            return Trial(case, run, Verdict.WRONG_TYPE, run.result, str(misfit))
        return Trial(case, run, Verdict.PRINTED if run.printed.strip() else Verdict.NO_RESULT)
    if not same(given, case.arguments) and same(fresh(case.arguments), case.arguments):
        now = ", ".join(map(written, given))
        return Trial(case, run, Verdict.CHANGED_INPUT, result, now)
    if (judge := case.standard.judge) is None:
        return Trial(case, run, _RIGHT_OR_NOT[same(result, case.expected)], result)
    complaint = judge(result, *case.arguments)
    if complaint and result is None and run.printed.strip():
        return Trial(case, run, Verdict.PRINTED)
    return Trial(case, run, _RIGHT_OR_NOT[not complaint], result, complaint or "")


_RIGHT_OR_NOT = {True: Verdict.PASSED, False: Verdict.WRONG}


def is_blank(run: guard.Run) -> bool:
    if isinstance(run.error, NotImplementedError):
        return True
    nothing = run.result is None or run.result is ...
    return run.returned and nothing and run.work <= BLANK_WORK and not run.printed


def not_attempted(name: str) -> Feedback:
    return Feedback(Verdict.NOT_ATTEMPTED, f"Fill in {name} when you are ready, and check again.")


def _as_function(answer: object, name: str) -> object:
    """From a class or an object, take the method with the exercise's name, in either style."""
    first, *others = name.split("_")
    for method in name, first + "".join(map(str.title, others)):
        if callable(getattr(answer, method, None)):
            if isinstance(answer, type):
                return lambda *arguments: getattr(answer(), method)(*arguments)
            return getattr(answer, method)
    return answer


class Attempt:
    def __init__(self, standard: Standard, answer: object) -> None:
        self.standard, self.answer = standard, answer
        self.function: Any = (
            (lambda: answer) if standard.is_value else _as_function(answer, standard.name)
        )
        self._trials: list[Trial] = []
        self._allowance = HEAD_START

    def feedback(self) -> Feedback:
        if self.answer is None or self.answer is ...:
            return not_attempted(self.standard.name)
        if not callable(self.function):
            return Feedback(
                Verdict.WRONG_TYPE,
                f"The check needs your function itself, but got {written(self.answer, 60)}. "
                f"Give its name without brackets: check({self.standard.name}).",
            )
        # An answer that uses `random` gets the same feedback every time.
        state = random.getstate()
        random.seed(0)
        try:
            return self._judged()
        finally:
            random.setstate(state)

    def _judged(self) -> Feedback:
        standard = self.standard
        unready = self._warm_up()
        if self._is_blank():
            return not_attempted(standard.name)
        for i in range(len(standard.cases)):
            if (failed := self._trial(i)).verdict is not Verdict.PASSED:
                # A table that was left half built would make right code look wrong.
                return (
                    self._report(unready) if unready and not failed.run.halt else self._failure(i)
                )
        results = [(t.result, *t.case.arguments) for t in self._trials]
        if standard.judge_all and (complaint := standard.judge_all(results)):
            return Feedback(Verdict.WRONG, complaint)
        if standard.is_value:
            return Feedback(Verdict.PASSED, f"Your {standard.name} does what was asked.")
        cases = count(len(results), "case")
        return Feedback(Verdict.PASSED, f"Your {standard.name} is right on {cases}.")

    def _warm_up(self) -> Trial | None:
        """Give the answer time to build a table. Return the trial if it had to be stopped."""
        if self.standard.warm_up is None:
            return None
        first = trial(self.function, self.standard.case(self.standard.warm_up), MOST_WORK)
        return first if first.run.halt else None

    def _is_blank(self) -> bool:
        others = (fresh(case.arguments) for case in self.standard.cases[1:])
        return is_blank(self._trial(0).run) and all(
            is_blank(guard.run(self.function, arguments, HEAD_START)) for arguments in others
        )

    def _share(self, case: Case) -> int:
        return WORK_FACTOR * case.model_run.work + self.standard.spare_work

    def _trial(self, index: int) -> Trial:
        """The answer's trial on a case. Cases run in order, and unspent work is carried over."""
        while len(self._trials) <= index:
            case = self.standard.cases[len(self._trials)]
            self._allowance += self._share(case)
            self._trials.append(trial(self.function, case, self._allowance))
            self._allowance -= self._trials[-1].run.work
        return self._trials[index]

    def _aside(self, function: Function, case: Case) -> Trial:
        return trial(function, case, HEAD_START + self._share(case))

    def _failure(self, index: int) -> Feedback:
        failed = self._trial(index)
        if self.standard.is_value:
            return _about_value(failed)
        if not failed.run.halt and (feedback := self._inconsistency(index)) is not None:
            return feedback
        if failed.verdict is not Verdict.WRONG:
            return self._report(failed)
        diagnosis = self._diagnosis(index)
        return self._report(self._shrunk(failed), diagnosis)

    def _report(self, failed: Trial, diagnosis: str | None = None) -> Feedback:
        lines = [*_account(failed), *filter(None, [diagnosis])]
        rerun = partial(record, self.function, *failed.case.arguments)
        return Feedback(failed.verdict, "\n".join(lines), _panels(failed), rerun)

    def _inconsistency(self, index: int) -> Feedback | None:
        """Ask some of the same questions again, to see whether the answers have changed."""
        failed = self._trial(index)
        unlike = [i for i in range(index) if not same(self._trial(i).result, failed.result)]
        for i in sorted({0, *unlike[:2], *unlike[-2:], index}):
            first = self._trial(i)
            again = self._aside(self.function, first.case)
            if not (first.run.returned and again.run.returned) or first.behaves_like(again):
                continue
            before, after = written(first.run.result), written(again.run.result)
            # Where many answers are right, a different one is no fault.
            if before == after or (self.standard.judge and first.verdict is again.verdict):
                continue
            message = (
                f"{first.case} gave {before} at first, but {after} when it was called again.\n"
                "Does your function keep state between calls, in a global variable, an attribute "
                "or a default argument? Start afresh on every call."
            )
            panels = _panels(again if first.verdict is Verdict.PASSED else first)
            rerun = partial(record, self.function, *first.case.arguments)
            return Feedback(Verdict.KEEPS_STATE, message, panels, rerun)
        return None

    def _diagnosis(self, index: int) -> str | None:
        """Name a known mistake only if the answer behaves just like it on every case."""
        cases = self.standard.cases
        # Where the answer is wrong, and then where it is right, most suspects soon drop out.
        order = [index, *range(index + 1, len(cases)), *range(index)]
        for message, program in self.standard.mistakes:
            if all(self._aside(program, cases[i]).behaves_like(self._trial(i)) for i in order):
                return message
        return None

    def _shrunk(self, failed: Trial) -> Trial:
        """Move to a smaller case on which the answer is wrong, for as long as there is one."""
        if self.standard.smaller is None:
            return failed
        for given in self.standard.smaller(*failed.case.arguments):
            smaller = self._aside(self.function, self.standard.case(given))
            if smaller.verdict is Verdict.WRONG:
                return self._shrunk(smaller)
        return failed


def _about_value(failed: Trial) -> Feedback:
    if failed.verdict is Verdict.WRONG:
        state = snapshot(failed.result)
        panels = (Panel("Yours", state),) if state else ()
        message = failed.remark or f"{failed.case} is not {written(failed.result)}."
        return Feedback(failed.verdict, message, panels)
    if not failed.run.returned:
        return Feedback(failed.verdict, f"Your {failed.case} {mishaps.what_happened(failed.run)}.")
    if isinstance(failed.result, list | tuple) and all(item is ... for item in failed.result):
        return not_attempted(str(failed.case))
    return Feedback(failed.verdict, f"In your {failed.case}, {failed.remark}.")


def _account(failed: Trial) -> list[str]:
    """Say what happened on one case."""
    case, run, standard = failed.case, failed.run, failed.case.standard
    if not run.returned:
        happened = sentence(f"on {case}, your function {mishaps.what_happened(run)}")
        return [happened, *mishaps.advice(run)]
    wanted = f"{case} {'could' if standard.judge else 'should'} give {written(case.expected)}"
    if failed.verdict is Verdict.PRINTED:
        return [
            f"{wanted}, but yours prints {written(run.printed.strip())} and returns nothing.",
            "Printing only shows a value. Use return to hand it back to the caller.",
        ]
    if failed.verdict is Verdict.NO_RESULT:
        return [
            f"{wanted}, but yours returns None.",
            "Does every path through your function end at a return with a value?",
        ]
    if failed.verdict is Verdict.CHANGED_INPUT:
        return [
            f"{case} changed its input, to {failed.remark}.",
            "The caller still needs the original. Work on a copy, and copy inner lists too.",
        ]
    if failed.verdict is Verdict.WRONG_TYPE:
        return [f"{wanted}, but yours gives {written(run.result)}, and {failed.remark}."]
    if standard.judge:
        return [f"For {case} yours gives {written(failed.result)}.", failed.remark]
    why = standard.explain(failed.result, *case.arguments) if standard.explain else ""
    return [f"{wanted}, but yours gives {written(failed.result)}.", *filter(None, [why])]


def _panels(failed: Trial) -> tuple[Panel, ...]:
    """The input, the right answer and the student's, unless all three would be mere text."""
    case, many = failed.case, failed.case.standard.judge is not None
    given = snapshot_of_all(case.arguments)
    panels = [Panel("Input", given)] if given else []
    panels.append(result_panel("A right answer" if many else "Right answer", case.expected, given))
    if failed.verdict is Verdict.WRONG:
        panels.append(result_panel("Yours", failed.result, given, None if many else case.expected))
    elif failed.verdict is Verdict.WRONG_TYPE:
        panels.append(Panel("Yours", written(failed.result, 70)))
    else:
        panels.append(Panel("Yours", f"({failed.verdict})"))
    return () if all(isinstance(panel.state, str) for panel in panels) else tuple(panels)
