"""Save notebooks so that they open anywhere, with or without a kernel.

A saved widget opens as "model not found", since the kernel that held it is gone. Each of the
kit's widgets also carries a picture, so dropping the widget from the file lets that show.
This module is also a Jupyter Server extension, which does so whenever JupyterLab saves.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from puzzles.errors import PuzzleError

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
OURS = "puzzles"
"""The key in an output's metadata that says one of the kit's widgets made it."""


def drop_widgets(notebook: Mapping[str, Any]) -> None:
    """Leave only the pictures of the kit's widgets. Other people's widgets stay as they are."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if OURS in output.get("metadata", {}):
                output.get("data", {}).pop(WIDGET_VIEW, None)


def read(path: Path) -> Any:
    import nbformat

    from puzzles.reading import decode

    try:
        return nbformat.reads(decode(path.read_bytes()), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise PuzzleError(f"{path} is not a Jupyter notebook: {error}") from None


def execute(notebook: Any, path: Path, extension: str | None = None) -> None:
    """Run a notebook in memory, in the folder of `path`, with the Python that is running now.

    `extension` names an IPython extension for the kernel to load first.
    """
    import zmq
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, DeadKernelError

    # With no folders to search, "python3" can only mean this environment's own kernel.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if kernel.has_trait("transport_encryption") and zmq.has("curve"):
        kernel.set_trait("transport_encryption", "auto")  # newer kernels warn if it is off
    started: list[str] = []
    client = NotebookClient(
        notebook,
        km=kernel,
        extra_arguments=[f"--ext={extension}"] if extension else [],
        on_cell_start=lambda cell, cell_index: started.append(cell.cell_type),
        timeout=None,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
    )
    try:
        client.execute(cleanup_kc=True)
    except CellExecutionError as error:
        raise PuzzleError(
            f"{path}: code cell {started.count('code')} failed with {error.ename}: {error.evalue}"
        ) from None
    except DeadKernelError:
        raise PuzzleError(f"{path}: Python stopped in code cell {started.count('code')}.") from None
    drop_widgets(notebook)
    notebook.metadata.pop("widgets", None)
    notebook.metadata["language_info"] = {"name": "python"}  # the same on every Python
    notebook.metadata["kernelspec"] = {
        "name": "python3",
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
    }


def refresh(path: Path) -> None:
    """Run a notebook and save it with its outputs. If a cell fails, the file stays as it was."""
    import nbformat

    notebook = read(path)
    execute(notebook, path)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    draft.replace(path)


def notebooks_in(path: Path) -> list[Path]:
    """A notebook itself, or all those under a folder, without Jupyter's checkpoints."""
    if not path.is_dir():
        return [path]
    found = sorted(path.rglob("*.ipynb"))
    return [p for p in found if not any(s.startswith(".") for s in p.relative_to(path).parts)]


def course_folder() -> Path:
    """Where the kit's own notebooks are: in the package, or beside it in a checkout."""
    package = Path(__file__).parent
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


def _before_saving(model: Mapping[str, Any], **_: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        drop_widgets(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
