"""Find things on a page as a screen reader would: by role and by name."""

import re


def panel(page, index=0):
    return page.locator(".puzzles-panel").nth(index)


def button(panel, name):
    return panel.get_by_role("button", name=name, exact=True).first


def square(panel, row, column):
    return panel.get_by_role("button", name=re.compile(rf"^row {row}, column {column}\b"))


def status(panel):
    return panel.locator(".puzzles-status[role=status]").first


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def walk(page, start, end):
    """Move the focus from one square to another with the arrow keys."""
    down, right = end[0] - start[0], end[1] - start[1]
    press(page, *["ArrowDown"] * down, *["ArrowUp"] * -down)
    press(page, *["ArrowRight"] * right, *["ArrowLeft"] * -right)


def tab_to(page, target):
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError("Tab never reached the target")
