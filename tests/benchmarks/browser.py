"""How quick the widgets are in real JupyterLab: python -m tests.benchmarks.browser

Times run in the page, from a click to the first frame painted with its result.
"""

import re
import tempfile
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import expect

from tests.browser.hands import button, panel, square, status
from tests.browser.lab import chromium, jupyterlab, leave, run_all
from tests.records import ROOT, records

ROUNDS = 40
PUZZLE = next(r["text"] for r in records("towers") if (r["size"], r["difficulty"]) == (9, "hard"))
SET_UP = f"""
import ipywidgets as w
from puzzles import skyscrapers, widgets
puzzle = skyscrapers.parse({PUZZLE!r})
"""
BARE = """
bare = w.Button(description="0").add_class("bare")
bare.on_click(lambda _: setattr(bare, "description", str(int(bare.description) + 1)))
bare
"""
PEER = f"""
import runpy
runpy.run_path({str(ROOT / "tests/benchmarks/pyplot_peer.py")!r})["stepper"](trace)
"""
TIME_A_CLICK = """async ([control, watched, isImage]) => {
    const look = () => isImage ? watched.querySelector("img")?.src : watched.textContent;
    const before = look(), start = performance.now();
    const changed = new Promise(done => {
        const observer = new MutationObserver(() => {
            if (look() && look() !== before) { observer.disconnect(); done(); }
        });
        observer.observe(watched, {subtree: true, childList: true, attributes: true});
    });
    control.click();
    await changed;
    if (isImage) await watched.querySelector("img").decode();
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def timed(page, control, watched, is_image=False):
    watched.scroll_into_view_if_needed()
    page.wait_for_timeout(150)
    return page.evaluate(
        TIME_A_CLICK, [control.element_handle(), watched.element_handle(), is_image]
    )


def opened(lab, browser, *cells):
    page = lab.open(browser, lab.write(SET_UP, *cells), height=1500)
    run_all(page)
    return page


def clicks(lab, browser):
    page = opened(lab, browser, BARE, "widgets.SkyscrapersPlayer(puzzle)")
    bare, player = page.locator(".bare"), panel(page)
    empty = player.get_by_role("button", name=re.compile(": empty$")).all()
    cells = [cell.element_handle() for cell in empty[:ROUNDS]]
    times = []
    for i, cell in enumerate(cells):
        cell.click()
        page.wait_for_timeout(150)
        key = button(player, str(i % 9 + 1)).element_handle()
        times.append((page.evaluate(TIME_A_CLICK, [key, cell, False]), timed(page, bare, bare)))
    leave(page)
    return [median(column) for column in zip(*times, strict=True)]


def steps(lab, browser):
    page = opened(lab, browser, "trace = skyscrapers.explain(puzzle)\nwidgets.Stepper(trace)", PEER)
    stepper, peer = panel(page), page.locator(".peer")
    times = [
        (
            timed(page, button(stepper, "Next"), stepper, True),
            timed(page, button(peer, "Redraw"), peer, True),
        )
        for _ in range(ROUNDS)
    ]
    button(stepper, "First").click()
    expect(status(stepper)).to_contain_text("Step 1 of")
    stepper.get_by_label("Steps a second").select_option("10")
    page.wait_for_timeout(500)
    stepper.evaluate(
        """panel => {
            window.shown = new Set();
            panel.querySelector("img").onload = event => shown.add(event.target.alt);
        }"""
    )
    total = int(re.search(r"of (\d+)", status(stepper).inner_text())[1])
    button(stepper, "Play").click()
    expect(status(stepper)).to_contain_text(f"Step {total} of")
    page.wait_for_timeout(500)
    dropped = total - 1 - page.evaluate("shown.size")

    track = stepper.locator(".noUi-base").bounding_box()
    stepper.get_by_role("slider").hover()
    page.mouse.down()
    for share in 0, 1, 0.2, 0.9, 0.5:
        page.mouse.move(track["x"] + share * track["width"], track["y"], steps=20)
    page.mouse.up()
    page.wait_for_timeout(1000)
    asked = round(float(stepper.get_by_role("slider").get_attribute("aria-valuenow")))
    landed = abs(asked - total / 2) <= 1.5 and f"Step {asked} of" in status(stepper).inner_text()
    leave(page)
    return *(median(column) for column in zip(*times, strict=True)), dropped, total - 1, landed


def memory(lab, browser):
    """400 heights entered, 100 hints and 500 steps of an explanation."""
    cells = "import os\nprint('process', os.getpid())", "widgets.SkyscrapersPlayer(puzzle)"
    page = opened(lab, browser, *cells)
    kernel = psutil.Process(int(page.get_by_text(re.compile(r"^process \d+")).inner_text()[8:]))
    start, player = kernel.memory_info().rss, panel(page)

    def press(watched, *names):
        controls = [button(player, name).element_handle() for name in names]
        for control in controls:
            page.evaluate(TIME_A_CLICK, [control, watched.element_handle(), False])

    button(player, "Automatic marks").click()
    cell = player.get_by_role("button", name=re.compile(": pencilled")).first
    row, column = re.findall(r"\d+", cell.get_attribute("aria-label"))[:2]
    cell.click()
    press(square(player, row, column), *["1", "2"] * 200)
    press(status(player), *["Hint"] * 100)
    button(player, "Explain from here").click()
    expect(player).to_contain_text("Step 1 of")
    press(status(panel(page, 1)), *(["Next"] * 25 + ["Back"] * 25) * 10)
    end = kernel.memory_info().rss
    leave(page)
    return start / 1e6, end / 1e6


def rows(lab, browser):
    ours, bare = clicks(lab, browser)
    times = f"{ours:.0f} ms", f"{bare:.0f} ms"
    yield "click to update, 9x9", *times, f"{ours / bare:.2f} times", "at most 2"
    ours, peer, dropped, frames, landed = steps(lab, browser)
    times = f"{ours:.0f} ms", f"{peer:.0f} ms"
    yield "a step of a 9x9 trace", *times, f"{peer / ours:.1f} times faster", "3"
    yield "playing at 10 steps a second", "", "", f"{dropped} of {frames} frames dropped", "none"
    yield "fast scrubbing", "", "", "lands" if landed else "MISSES", "lands on the last step"
    start, end = memory(lab, browser)
    sizes = f"{end:.0f} MB", f"{start:.0f} MB", f"{end - start:.0f} MB more"
    yield "kernel after 1,000 steps of play", *sizes, "under 50 more, and 250 in all"


def main():
    print("| work | the kit | baseline | result | target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as tmp, jupyterlab(Path(tmp)) as lab, chromium() as browser:
        for row in rows(lab, browser):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
