"""The test data: ours in tests/data, and published puzzles beside the checkout."""

import json
from pathlib import Path

import pytest

from puzzles.skyscrapers.puzzle import Puzzle

ROOT = Path(__file__).parent.parent
PUBLIC = ROOT.parent / "shared" / "data" / "public"


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def records(name):
    return read(ROOT / "tests" / "data" / f"{name}.jsonl")


def public_records():
    """Published puzzles belong to their authors, so a clone doesn't have them."""
    if not PUBLIC.is_dir():
        pytest.skip("the published puzzles in ../shared/data/public are not here")
    return [record for path in sorted(PUBLIC.glob("*.jsonl")) for record in read(path)]


def puzzle_of(record):
    """What a record's text means, built without any parser."""
    return Puzzle(
        record["size"],
        *(record[side] for side in ("top", "bottom", "left", "right")),
        givens=[[given or None for given in row] for row in record["givens"]],
        parks=record["parks"],
        diagonals=record["diagonals"],
    )
