"""A pytest plugin. nbval passes a cell that was saved unrun, having nothing to compare."""

import pytest


def pytest_runtest_call(item):
    if item.path.suffix == ".ipynb" and item.cell.execution_count is None:
        pytest.fail("This cell was saved unrun: use `puzzles refresh`.", pytrace=False)
