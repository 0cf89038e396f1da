"""Get the notebook that a page shows: by running one, or by making one up round a trace."""

from pathlib import Path
from typing import Any

import nbformat
from nbclient.exceptions import DeadKernelError
from nbformat import v4

from puzzles import notebook_files
from puzzles.errors import PuzzleError
from puzzles.teaching.exporting import capture
from puzzles.teaching.exporting.pages import slide_type
from puzzles.trace import Trace


def run(path: Path, *, notes: bool) -> Any:
    """Run a notebook in memory, and keep the cells that its readers are to see."""
    notebook = notebook_files.read(path)
    if any(cell.cell_type == "code" for cell in notebook.cells):
        _execute(notebook, path)
    hidden = ("skip",) if notes else ("skip", "notes")
    notebook.cells = [cell for cell in notebook.cells if slide_type(cell) not in hidden]
    return notebook


def _execute(notebook: Any, path: Path) -> None:
    for cell in notebook.cells:
        cell.get("outputs", []).clear()
    notebook.cells.insert(0, v4.new_code_cell(f"%load_ext {capture.__name__}"))
    try:
        notebook_files.execute(notebook, path)
    except PuzzleError:
        _blame(notebook.cells[1:], path)  # its count of cells includes the one added above
        raise
    except DeadKernelError:
        raise PuzzleError(f"{path}: Python stopped while the notebook was running.") from None
    del notebook.cells[0]
    notebook.metadata["language_info"]["pygments_lexer"] = "ipython3"


def _blame(cells: list[Any], path: Path) -> None:
    code = [cell for cell in cells if cell.cell_type == "code"]
    errors = [(n, o) for n, cell in enumerate(code, 1) for o in cell.outputs if "ename" in o]
    if errors:
        number, error = errors[-1]
        raise PuzzleError(
            f"{path}: code cell {number} failed with {error.ename}: {error.evalue}"
        ) from None


def around(trace: Trace[Any]) -> Any:
    """A notebook that shows just a trace."""
    output = nbformat.from_dict({"output_type": "display_data", **capture.bundle(trace)})
    notebook = v4.new_notebook(cells=[v4.new_code_cell()], metadata={"title": trace.title})
    notebook.cells[0].outputs = [output]
    return notebook
