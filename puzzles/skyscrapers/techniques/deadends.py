"""The ways in which a sheet shows that it can't be finished."""

from collections.abc import Iterable
from functools import reduce
from itertools import combinations
from operator import or_

from puzzles.skyscrapers.grid import PARK, Fault, repeats
from puzzles.skyscrapers.prefixes import heights_in
from puzzles.skyscrapers.techniques.arrangements import instead, possible_counts
from puzzles.skyscrapers.techniques.narrowing import narrowed
from puzzles.skyscrapers.techniques.sheet import Lane, Sheet, is_single
from puzzles.skyscrapers.techniques.view import View, named
from puzzles.trace import Mark, Role
from puzzles.words import listed, place


def stuck(sheet: Sheet, lanes: Iterable[Lane]) -> list[Lane]:
    """The lanes that have no arrangement left."""
    masks = sheet.masks
    return [x for x in lanes if narrowed(x.read(masks), x.parks, x.front, x.back) is None]


def dead_end(sheet: Sheet) -> Fault | None:
    """The plainest reason why some line can't be filled, if there is one."""
    views = [View.of(lane, lane.read(sheet.masks)) for lane in stuck(sheet, sheet.lanes)]
    kinds = _empty_cell, _repeat, _homeless_height, _crowd, _missed_clue, _clashing_clues
    return next((fault for kind in kinds for view in views if (fault := kind(view))), None)


def _fault(reason: str, *targets: object) -> Fault:
    return Fault(reason, tuple(Mark(Role.FAULT, target) for target in targets))


def _empty_cell(view: View) -> Fault | None:
    if all(view.masks):
        return None
    cell = view.cells[view.masks.index(0)]
    return _fault(f"nothing is left for {place(cell)}", cell)


def _repeat(view: View) -> Fault | None:
    heights = [mask.bit_length() - 1 if is_single(mask) else None for mask in view.masks]
    return next(repeats(view.line, heights, view.parks), None)


def _homeless_height(view: View) -> Fault | None:
    for height in view.values:
        if len(view.places(height)) < view.lane.copies(height):
            what = f"{view.parks} parks" if height == PARK and view.parks > 1 else named(height)
            return _fault(f"{view.line} has no room left for {what}", view.line)
    return None


def _crowd(view: View) -> Fault | None:
    """Some cells that have too few heights between them."""
    if narrowed(view.masks, view.parks, 0, 0):
        return None
    for size in range(2, view.size + 1):
        for crowd in combinations(range(view.size), size):
            heights = heights_in(reduce(or_, (view.masks[i] for i in crowd)))
            if sum(map(view.lane.copies, heights)) < size:
                cells = [view.cells[i] for i in crowd]
                share = f"have only {listed(map(named, heights))} between them"
                return _fault(f"in {view.line}, {view.spots(cells)} {share}", *cells)
    return None


def _missed_clue(line: View) -> Fault | None:
    for view in line.from_clues():
        if not narrowed(view.masks, view.parks, view.near, 0):
            shown = instead(list(possible_counts(view)), view.near)
            reason = f"{view.line} would show {shown} from the {view.sides[0]}, not {view.near}"
            return _fault(reason, view.line, view.clue)
    return None


def _clashing_clues(view: View) -> Fault:
    back = view.turned()
    reason = f"no way to fill {view.line} shows both {view.demand} and {back.demand}"
    return _fault(reason, view.line, view.clue, back.clue)
