"""Take the README's screenshots in real JupyterLab: python -m tests.browser.screenshots"""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.hands import button, panel, square, status
from tests.browser.lab import chromium, jupyterlab, run_all
from tests.records import ROOT

CELLS = (
    "from puzzles import jumpers, skyscrapers, widgets\n"
    'widgets.JumpersPlayer("..#./.##./##../...#")',
    'widgets.SkyscrapersPlayer(skyscrapers.generate(4, "easy", seed=3))',
)


def main():
    with (
        tempfile.TemporaryDirectory() as scratch,
        jupyterlab(Path(scratch)) as lab,
        chromium() as b,
    ):
        (lab.folder / lab.write(*CELLS)).rename(lab.folder / "play.ipynb")
        page = lab.open(b, "play.ipynb", width=1000, height=930)
        run_all(page)
        button(panel(page, 1), "Automatic marks").click()
        for _ in range(12):
            button(panel(page, 1), "Hint").click()
        expect(status(panel(page, 1))).to_contain_text("Hint 3")
        square(panel(page, 0), 1, 3).click()
        expect(status(panel(page, 0))).to_contain_text("may jump")
        page.mouse.move(0, 0)
        page.screenshot(path=ROOT / "docs" / "play.png")


if __name__ == "__main__":
    main()
