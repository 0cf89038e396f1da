import doctest

import pytest

from tests.records import ROOT


@pytest.mark.parametrize("page", ["jumpers.md", "search.md"])
def test_the_examples_in_the_manual(page):
    path = str(ROOT / "docs" / page)
    failed, attempted = doctest.testfile(path, module_relative=False, encoding="utf-8")
    assert failed == 0 < attempted
