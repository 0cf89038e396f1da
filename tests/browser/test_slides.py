"""The lectures, presented with jupyterlab-slideshow on a 1280x720 projector."""

import pytest

from tests.browser.hands import button, press, square, status
from tests.browser.lab import command, leave, run_all
from tests.course.test_lectures import LECTURES, slides

expect = pytest.importorskip("playwright.sync_api", reason="needs the `browser` extra").expect

CUT_OFF = """() => {
    const stage = document.querySelector('.jp-Deck').getBoundingClientRect();
    const parts = '.jp-deck-mod-visible :is(h1, h2, p, li, pre, img, button, select, code, dl)';
    return [...document.querySelectorAll(parts)].filter(part => {
        const box = part.getBoundingClientRect();
        return part.checkVisibility({visibilityProperty: true}) && (
            box.left < stage.left || box.right > stage.right
            || box.top < 0 || box.bottom > innerHeight);
    }).map(part => part.outerHTML.slice(0, 100));
}"""


@pytest.fixture(scope="module", params=LECTURES)
def deck(request, lab, browser):
    """A lecture, run and on show: its name and its page."""
    page = lab.open(browser, f"lectures/{request.param}.ipynb", width=1280, height=720)
    run_all(page)
    page.get_by_role("heading", level=1).first.click()
    command(page, "deck:start")
    yield request.param, page
    command(page, "deck:stop")  # it is a setting, so later pages would open as slides
    leave(page)
    assert lab.blocked == []


def on_show(page, selector):
    return page.locator(f".jp-deck-mod-visible {selector}").filter(visible=True)


def heading(page):
    return on_show(page, ":is(h1, h2)")


def title(slide):
    return slide[0].source.splitlines()[0].lstrip("# ")


def turn_to(deck, code):
    """Go to the first slide whose code holds `code`, and give its title and its widget."""
    name, page = deck
    slide = next(slide for slide in slides(name) if code in slide[1].source)
    page.evaluate(
        """id => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.id === id);
        }""",
        slide[0].id,
    )
    expect(heading(page)).to_contain_text(title(slide))
    return title(slide), on_show(page, ".puzzles-panel").first


def test_one_key_a_slide_and_each_fits_without_notes_or_source(deck):
    name, page = deck
    for slide in slides(name):
        expect(heading(page)).to_contain_text(title(slide))
        has_code = any(cell.cell_type == "code" for cell in slide)
        expect(on_show(page, ".jp-OutputArea-output")).to_have_count(int(has_code))
        expect(page.get_by_text("until minute").filter(visible=True)).to_have_count(0)
        expect(page.locator(".cm-editor").filter(visible=True)).to_have_count(0)
        assert heading(page).evaluate("h => parseFloat(getComputedStyle(h).fontSize)") >= 36
        assert page.evaluate(CUT_OFF) == [], title(slide)
        if on_show(page, ".puzzles-choice").count():
            on_show(page, ".puzzles-choice").first.click()
            expect(on_show(page, ":is(.puzzles-done, .puzzles-error)")).to_be_visible()
            expect(on_show(page, "img")).to_have_count(1)
            assert page.evaluate(CUT_OFF) == [], title(slide)
            heading(page).click()
        press(page, "ArrowRight")


def test_a_stepper_steps_by_mouse_and_by_key_and_the_slide_stays(deck):
    _, page = deck
    shown, stepper = turn_to(deck, "widgets.Stepper(")
    button(stepper, "Next").click()
    expect(status(stepper)).to_contain_text("Step 2 of")
    press(page, "ArrowRight")
    expect(status(stepper)).to_contain_text("Step 3 of")
    expect(heading(page)).to_contain_text(shown)
    assert page.evaluate(CUT_OFF) == []


def test_a_board_plays_and_keeps_its_keys_until_the_heading_is_clicked(deck):
    name, page = deck
    shown, board = turn_to(deck, "Player(")
    square(board, 1, 3).click()
    if name == "jolly-jumpers":
        press(page, "ArrowDown", "ArrowDown", "Space")
        expect(board).to_contain_text("Score 2")
    else:
        press(page, "ArrowLeft", "4")
        expect(square(board, 1, 2)).to_have_text("4")
    press(page, "ArrowRight", "ArrowUp", "Space", "Escape")
    expect(heading(page)).to_contain_text(shown)
    assert page.evaluate(CUT_OFF) == []
    heading(page).click()
    press(page, "ArrowRight")
    expect(heading(page)).not_to_contain_text(shown)
