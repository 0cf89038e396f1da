"""`puzzles export`: notebooks, or one trace, as web pages that need no kernel."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

from tqdm import tqdm

from puzzles import jumpers, skyscrapers
from puzzles.cli.files import read_text
from puzzles.errors import PuzzleError
from puzzles.teaching.exporting.site import export, page_path


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        nargs="?",
        metavar="SOURCE",
        help="a notebook; a folder of them; or a file (- for standard input) with a Skyscrapers "
        "puzzle to explain or a Jolly Jumpers board to play (default: the whole course)",
    )
    add(
        "--out",
        type=Path,
        metavar="PATH",
        help="NAME.html, or a folder (default: NAME.html here, or the folder site for many pages)",
    )
    add("--format", choices=skyscrapers.FORMATS, help="only a bare list of clues needs it")
    add("--no-notes", action="store_true", help="leave out a lecture's speaker's notes")
    add("--force", action="store_true", help="replace files that are not the kit's own pages")


def run(options: argparse.Namespace) -> int:
    source, out = options.source, options.out
    if source is not None and Path(source).suffix.lower() != ".ipynb" and not Path(source).is_dir():
        if source != "-":
            out = page_path(out, Path(source).stem)
        source = _board_or_puzzle(read_text(source), options.format)
    done = export(source, out, notes=not options.no_notes, force=options.force, progress=_bar)
    for page, notes in done.pages.items():
        print(page, *(f"  {note}" for note in notes), sep="\n")
    return 0


def _board_or_puzzle(text: str, format: str | None) -> jumpers.Board | skyscrapers.Puzzle:
    if format is None:
        try:
            return jumpers.parse(text)
        except PuzzleError:
            if text.count("#") > sum(map(str.isdigit, text)):  # a board, but a faulty one
                raise
    return skyscrapers.parse(text, format)


def _bar(notebooks: Sequence[Path]) -> Iterable[Path]:
    return tqdm(notebooks, desc="Running notebooks", unit="notebook", leave=False, disable=None)
