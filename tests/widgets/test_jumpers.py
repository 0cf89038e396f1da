import ipywidgets as w
import pytest

from puzzles import JollyJumpers, PuzzleError, jumpers, widgets
from tests.widgets.hands import find, keys, parts, paste, press, words

BOARD = "..#./..#./##../...."


def test_toggling_changes_the_value_and_the_score_at_once():
    grid, seen = widgets.ToggleGrid(), []
    grid.observe(lambda change: seen.append(change.new), "value")
    press(grid, (1, 1), (2, 1), (4, 4), (4, 4))
    assert isinstance(find(grid, "row 1, column 1"), w.ToggleButton)
    assert grid.value.layout == ["#...", "#...", "....", "...."]
    assert JollyJumpers().maxScore(grid.value) == 2
    assert "Best score: 2" in words(grid)
    assert len(seen) == 4
    press(grid, "Show the moves", "Next")
    assert "jumps down (+2), so the score is 2" in words(grid)


def test_setting_the_value_moves_the_buttons_and_can_be_undone():
    grid = widgets.ToggleGrid(BOARD)
    grid.value = "#./.#/##"
    toggles = [p.value for p in parts(grid) if "puzzles-square" in p._dom_classes]
    assert toggles == [True, False, False, True, True, True]
    with pytest.raises(PuzzleError):
        grid.value = "#x"
    press(grid, "Undo")
    assert grid.value == jumpers.parse(BOARD)


def test_a_picked_pawn_shows_where_it_may_go():
    player = widgets.JumpersPlayer(BOARD)
    press(player, (1, 3))
    assert "may jump down (+2), slide left (-1) or slide right (-1)" in words(player)
    assert find(player, "row 3, column 3").description == "+2"
    press(player, (1, 1))
    assert "pawns jump only up or down" in words(player)
    assert player.value.moves == ()


def test_undo_redo_reset_and_review():
    player = widgets.JumpersPlayer(BOARD)
    press(player, (1, 3), (3, 3))
    assert "Score 2 of a possible 3" in words(player)
    keys(player, "u")
    assert player.value.score == 0
    press(player, "Redo", "Stop here", "Last")
    assert "1 point short of the best" in words(player)
    assert "Move 1 loses 1 point" in words(player)
    press(player, "Reset")
    assert player.value.moves == ()
    assert "Review" not in words(player)


def test_following_hints_reaches_the_best_score():
    player = widgets.JumpersPlayer(BOARD)
    for _ in range(6):
        press(player, "Hint")
        hinted = next(p for p in parts(player) if (p.tooltip or "").endswith("hinted"))
        press(player, hinted.tooltip.partition(":")[0])
    press(player, "Hint")
    assert player.value.score == 3
    assert "stop here" in words(player)


def test_a_game_copied_out_plays_on_in_another_player():
    first, second = widgets.JumpersPlayer(BOARD), widgets.JumpersPlayer("#/#/.")
    press(first, (1, 3), (1, 2), "Copy or paste")
    paste(second, find(first, "Copy this, or paste over it").value)
    press(second, (2, 3), (2, 2))
    assert (first.value.score, second.value.score) == (-1, -2)


def test_a_new_board_can_score():
    player = widgets.JumpersPlayer("..")
    press(player, "New board")
    assert jumpers.best_score(player.value.start) > 0
