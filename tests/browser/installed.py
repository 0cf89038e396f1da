"""Install the kit outside the checkout, and play its tour: python -m tests.browser.installed

It installs from a wheel and from a git URL. That needs uv, git and a package index, so it is no
part of the README's tests.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from puzzles.notebook_files import notebooks_in
from tests.browser.hands import panel, square
from tests.browser.lab import chromium, jupyterlab, leave, run_all
from tests.records import ROOT


def uv(*arguments):
    subprocess.run(["uv", "--quiet", *arguments], check=True, cwd=ROOT)


def check(source, scratch, browser):
    programs = scratch / "venv" / ("Scripts" if os.name == "nt" else "bin")
    uv("venv", "--python", sys.executable, scratch / "venv")
    uv("pip", "install", "--python", scratch / "venv", "-c", ".ci/constraints.txt", source)
    with jupyterlab(scratch, program=[programs / "puzzles"]) as lab:
        copied = [path.relative_to(lab.folder) for path in notebooks_in(lab.folder)]
        course = ROOT / "notebooks"
        assert copied == [path.relative_to(course) for path in notebooks_in(course)]
        page = lab.open(browser, "00-tour.ipynb")
        run_all(page)
        square(panel(page), 1, 3).click()
        expect(panel(page)).to_contain_text("Best score: 2")
        leave(page)
    print(f"installed from {source}: {len(copied)} notebooks copied, and the tour plays")


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        scratch = Path(folder)
        uv("build", "--out-dir", scratch / "dist")
        (wheel,) = scratch.glob("dist/*.whl")
        check(wheel, scratch / "wheel", browser)
        check(f"git+{ROOT.as_uri()}", scratch / "git", browser)


if __name__ == "__main__":
    main()
