"""The app in Chromium: `python -m benchmarks.app [clicks|launch]`. Needs Playwright."""

import shutil
import statistics
import sys
import tempfile
import time
from contextlib import AbstractContextManager

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import servers
from lmedu.ui.pages import PAGES

SETTLE = 1.0  # seconds between actions
TURNS = 8
STEP = [".lmedu-stepper [data-role=next]", ".lmedu-stepper [data-role=back]"]
# Each link, and the controls that are used in turn.
SHOW, VIEW = ".st-key-sentence-show button", ".st-key-smoothing-view button"
DRAG = ".lmedu-matrix [data-frame='0'][data-symbol='0']"
SLIDER = ".st-key-rescoring-alpha [role=group]"
TASK = ".st-key-lattice-task button"
ACTIONS = [
    ("sentence?token=1", "a step", STEP),
    ("ctc?preset=m2&step=1", "a step", STEP),
    ("lattice?step=1", "a step", STEP),
    ("maxent?preset=spam&step=31", "a step", STEP),
    ("subword?tab=train&step=3", "a step", STEP),
    ("sentence", "a click", [f"{SHOW} >> nth=1", f"{SHOW} >> nth=0"]),
    ("smoothing", "a click", [f"{VIEW} >> nth=1", f"{VIEW} >> nth=0"]),
    ("ctc", "a dragged cell", [DRAG]),
    ("rescoring", "a click", [SLIDER]),
    ("lattice", "a click", [f"{TASK} >> nth=2", f"{TASK} >> nth=0"]),
    ("maxent?tab=why", "a click", ["text=p(dans) + p(à) = 0.5"]),
    ("subword", "a click", [".st-key-subword-toggle button"]),
]
# Resolves with the milliseconds from the next event of a kind to the frame after the last redraw.
WATCH = """kind => { window.painted = new Promise(resolve => {
    let start, last, quiet;
    addEventListener(kind, event => start ??= event.timeStamp, {once: true, capture: true});
    const observer = new MutationObserver(changes => {
        if (!start || !changes.some(change => change.target.closest?.(".js-plotly-plot"))) return;
        requestAnimationFrame(() => setTimeout(() => last = performance.now()));
        clearTimeout(quiet);
        quiet = setTimeout(() => { observer.disconnect(); resolve(last - start) }, 900);
    });
    observer.observe(document.body, {childList: true, subtree: true, attributeFilter: ["d"]});
}) }"""


def opened(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(address)
    page.wait_for_selector(".js-plotly-plot .main-svg", timeout=120_000)
    return page


def seconds_to_first_chart(
    browser: Browser, link: str, serving: AbstractContextManager[servers.Server]
) -> float:
    start = time.perf_counter()
    with serving as server:
        page = opened(browser, server.address(link))
        seconds = time.perf_counter() - start
    page.close()
    return seconds


def milliseconds_to_paint(page: Page, selectors: list[str]) -> float:
    times = []
    for turn in range(TURNS):
        selector = selectors[turn % len(selectors)]
        control = page.locator(selector).first
        control.hover()
        time.sleep(SETTLE)
        page.evaluate(WATCH, "pointermove" if selector == DRAG else "click")
        if selector == DRAG:
            cell = control.bounding_box()
            assert cell
            page.mouse.down()
            middle = cell["x"] + cell["width"] / 2, cell["y"] + cell["height"] / 2
            page.mouse.move(middle[0], middle[1] + (-20, 20)[turn % 2])
        elif selector == SLIDER:
            track = control.bounding_box()
            assert track
            along = (0.2, 0.6)[turn % 2] * track["width"]
            page.mouse.click(track["x"] + along, track["y"] + track["height"] / 2)
        else:
            control.click()
        times.append(page.evaluate("window.painted"))
        if selector == DRAG:
            page.mouse.up()
    return float(statistics.median(times))


def clicks(browser: Browser) -> None:
    print("| Link | Action | To painted, ms | Ratio |\n|---|---|---|---|")
    least = 0.0
    for title, script in servers.WITHOUT_WORK.items():
        with servers.floor(script) as server:
            page = opened(browser, server.address(""))
            taken = milliseconds_to_paint(page, [".st-key-click button"])
            page.close()
        least = least or taken
        print(f"| {title} | a click | {taken:.0f} | {taken / least:.1f} |", flush=True)
    with servers.app() as server:
        server.wait_until_idle()
        for link, action, selectors in ACTIONS:
            page = opened(browser, server.address(link))
            time.sleep(SETTLE)
            taken = milliseconds_to_paint(page, selectors)
            page.close()
            print(f"| /{link} | {action} | {taken:.0f} | {taken / least:.1f} |", flush=True)


def launch(browser: Browser) -> None:
    print("| Link | First ever, s | Later, s | A page that does no work, s | Ratio |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as filled:
        with servers.app(filled) as server:
            server.wait_until_idle()
        for link in ["", *(page.name for page in PAGES)]:
            with tempfile.TemporaryDirectory() as empty:
                first = seconds_to_first_chart(browser, link, servers.app(empty))
            ours, floors = [], []
            for _ in range(3):  # in turn, because a computer's speed drifts over minutes
                ours.append(seconds_to_first_chart(browser, link, servers.app(filled)))
                floors.append(seconds_to_first_chart(browser, "", servers.floor()))
            later, least = statistics.median(ours), statistics.median(floors)
            times = f"{first:.1f} | {later:.1f} | {least:.1f}"
            print(f"| /{link} | {times} | {later / least:.1f} |", flush=True)


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for table in (clicks, launch):
            if table.__name__ in sys.argv[1:] or not sys.argv[1:]:
                table(browser)


if __name__ == "__main__":
    main()
