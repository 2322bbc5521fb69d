"""The app in Chromium: `python -m benchmarks.app`. Needs Playwright, and Chromium on PATH."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import PROGRAMS
from lmedu.cli.launch import free_port, starts_listening

SETTLE = 1.0  # seconds between actions
# Each link, and the controls that are used in turn.
ACTIONS = {
    "sentence": [
        "[class*=sentence-order] button >> nth=2",
        "[class*=sentence-order] button >> nth=1",
    ],
    "smoothing": [
        "[class*=smoothing-view] button >> nth=1",
        "[class*=smoothing-view] button >> nth=2",
    ],
    "smoothing?preset=union": [
        "[class*=smoothing-gamma] [role=slider], [class*=smoothing-gamma] input"
    ],
    "ctc": ["[class*=ctc-search] button >> nth=1", "[class*=ctc-search] button >> nth=0"],
    "ctc?preset=winter&step=100": [
        "[class*=ctc-step-next] button",
        "[class*=ctc-step-back] button",
    ],
    "rescoring?alpha=1.0": [
        "[class*=rescoring-alpha] [role=slider], [class*=rescoring-alpha] input"
    ],
    "maxent": ["[class*=maxent-step-back] button"],
    "subword": ["[class*=subword-subwords] label >> nth=0"],
}
# Resolves with the milliseconds from the next click or key to the frame after the last redraw.
WATCH = """() => { window.painted = new Promise(resolve => {
    let start, last, quiet;
    for (const kind of ["click", "keydown"])
        addEventListener(kind, event => start ??= event.timeStamp, {once: true, capture: true});
    const observer = new MutationObserver(changes => {
        if (!start || !changes.some(change => change.target.closest?.(".js-plotly-plot"))) return;
        requestAnimationFrame(() => setTimeout(() => last = performance.now()));
        clearTimeout(quiet);
        quiet = setTimeout(() => { observer.disconnect(); resolve(last - start) }, 900);
    });
    observer.observe(document.body, {childList: true, subtree: true});
}) }"""


@contextmanager
def serving(cache: str) -> Iterator[str]:
    """Start the app, and give its address as soon as it listens."""
    port = free_port("127.0.0.1", None)
    line = [str(PROGRAMS / "lmedu"), "--no-browser", "--port", str(port)]
    server = subprocess.Popen(
        line, env=os.environ | {"LMEDU_CACHE": cache}, stderr=subprocess.DEVNULL
    )
    try:
        starts_listening("127.0.0.1", port, seconds=60)
        yield f"http://127.0.0.1:{port}/"
    finally:
        server.kill()


def opened(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(address)
    page.wait_for_selector(".js-plotly-plot .main-svg", timeout=120_000)
    return page


def seconds_to_first_chart(browser: Browser, link: str, cache: str) -> float:
    start = time.perf_counter()
    with serving(cache) as origin:
        page = opened(browser, origin + link)
        seconds = time.perf_counter() - start
    page.close()
    return seconds


def milliseconds_to_paint(page: Page, selectors: list[str]) -> float:
    times = []
    for selector in (selectors * 6)[:6]:
        time.sleep(SETTLE)
        page.evaluate(WATCH)
        control = page.locator(selector).first
        if "slider" in selector:
            control.press("ArrowLeft")
        else:
            control.click()
        times.append(page.evaluate("window.painted"))
    return float(statistics.median(times))


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as cache:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with serving(cache) as origin:
            time.sleep(45)  # the first launch's compiling and training
            print("| Link | Click to painted, ms |\n|---|---|")
            for link, selectors in ACTIONS.items():
                page = opened(browser, origin + link)
                time.sleep(2 * SETTLE)
                print(f"| /{link} | {milliseconds_to_paint(page, selectors):.0f} |", flush=True)
                page.close()
        print("\n| Link | Launch to first chart: first ever, s | Later, s |\n|---|---|---|")
        for link in ["", *dict.fromkeys(link.partition("?")[0] for link in ACTIONS)]:
            with tempfile.TemporaryDirectory() as empty:
                cold, warm = (seconds_to_first_chart(browser, link, c) for c in (empty, cache))
            print(f"| /{link} | {cold:.1f} | {warm:.1f} |", flush=True)


if __name__ == "__main__":
    main()
