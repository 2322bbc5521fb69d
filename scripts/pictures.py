"""Take the manual's pictures from a running copy of the app. Needs Chromium on PATH."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import Error, Page, sync_playwright

from lmedu.cli.launch import free_port

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
PICTURES = {"sentence": "sentence?preset=union", "zh": "smoothing?lang=zh"}


def open_when_up(page: Page, address: str) -> None:
    for _attempt in range(100):
        try:
            page.goto(address)
            return
        except Error:
            time.sleep(0.2)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    port = free_port("127.0.0.1", None)
    lmedu = Path(sys.executable).with_name("lmedu")
    server = subprocess.Popen([lmedu, "--no-browser", "--port", str(port)])
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            for name, path in PICTURES.items():
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                open_when_up(page, f"http://127.0.0.1:{port}/{path}")
                page.wait_for_selector(".js-plotly-plot", timeout=120_000)
                page.wait_for_selector("[data-test-script-state=notRunning]", timeout=120_000)
                page.wait_for_timeout(2000)
                page.screenshot(path=FOLDER / f"{name}.png")
    finally:
        server.terminate()


if __name__ == "__main__":
    main()
