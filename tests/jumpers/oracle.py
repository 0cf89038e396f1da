"""The best scores straight from the rules, sharing no code with the kit."""


def options(board, rows, columns):
    """Each legal move from a board, as (points, the board after it)."""
    for square in range(rows * columns):
        if not board >> square & 1:
            continue
        row, column = divmod(square, columns)
        for step in -1, 1:
            beside = square + step
            if 0 <= column + step < columns and not board >> beside & 1:
                yield -1, board - (1 << square) + (1 << beside)
            over, behind = square + step * columns, square + 2 * step * columns
            if 0 <= row + 2 * step < rows and board >> over & 1 and not board >> behind & 1:
                yield 2, board - (1 << square) - (1 << over) + (1 << behind)


def all_scores(rows, columns):
    """Relax board by board until no score improves. The list is indexed by `Board.bits`."""
    moves = [list(options(board, rows, columns)) for board in range(1 << rows * columns)]
    best = [0] * len(moves)
    improved = True
    while improved:
        improved = False
        for board in range(len(best)):
            for points, after in moves[board]:
                if points + best[after] > best[board]:
                    best[board] = points + best[after]
                    improved = True
    return best
