"""Draws console.png from a real run, with typed lines and a synthetic ECG. Needs Playwright and Chromium."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from mien.tools.demo.inputs import write_ecg

LINES = (
    "Good morning, Mien!",
    "Thanks for waiting.",
    "Thank you, that was perfect. You did a great job!",
)
PARTS = ("--mic", "none", "--speaker", "none", "--llm", "none", "--arm", "sim", "--profile", "small")


def converse(url: str, out: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(120_000)
        page.goto(f"{url}/?fps=4")
        page.wait_for_selector("body.connected")
        for number, line in enumerate(LINES):
            page.wait_for_timeout(5000)
            page.get_by_label("Message").fill(line)
            page.keyboard.press("Enter")
            page.locator(".line.mien").nth(number).wait_for()
        page.get_by_label("Message").blur()
        page.wait_for_timeout(1500)
        page.screenshot(path=out, animations="disabled")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        ecg = Path(folder) / "ecg.txt"
        write_ecg(ecg)
        command = [
            sys.executable,
            "-m",
            "mien",
            "run",
            *PARTS,
            "--ecg",
            ecg,
            "--state",
            folder,
            "--port",
            "0",
        ]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as mien:
            try:
                found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in mien.stderr)
                converse(next(filter(None, found))[0], Path(__file__).with_name("console.png"))
            finally:
                mien.terminate()


if __name__ == "__main__":
    main()
