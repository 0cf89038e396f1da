"""Jolly Jumpers as students write it. Nothing here comes from the kit."""

from functools import cache

JUMPS, SLIDES = ((-1, 0), (1, 0)), ((0, -1), (0, 1))


def inside(r, c):
    return (r, c) if 0 <= r < 4 and 0 <= c < 4 else None


def pawns_of(layout):
    return frozenset((r, c) for r in range(4) for c in range(4) if layout[r][c] == "#")


def layout_of(pawns):
    return tuple("".join(".#"[(r, c) in pawns] for c in range(4)) for r in range(4))


def rules(jumps=JUMPS, slides=SLIDES, locate=inside):
    """A function from a set of pawns to its (points, pawns after, move)."""

    def options(pawns):
        found = []
        for r, c in sorted(pawns):
            for dr, dc in jumps:
                over, end = (r + dr, c + dc), inside(r + 2 * dr, c + 2 * dc)
                if end and over in pawns and end not in pawns:
                    found.append((2, pawns - {(r, c), over} | {end}, ((r, c), end)))
            for dr, dc in slides:
                if (end := locate(r + dr, c + dc)) and end not in pawns:
                    found.append((-1, pawns - {(r, c)} | {end}, ((r, c), end)))
        return found

    return cache(options)


options = rules()


def reached(layout, options=options):
    """Each reachable position's score and moves, breadth first."""
    queue = [pawns_of(layout)]
    found = {queue[0]: (0, ())}
    for pawns in queue:
        for points, after, move in options(pawns):
            if after not in found:
                found[after] = found[pawns][0] + points, (*found[pawns][1], move)
                queue.append(after)
    return found


def searching(options):
    return lambda layout: max(reached(layout, options).values())[0]
