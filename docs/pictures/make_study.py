"""Photographs the voting page for docs/evaluate.md: python docs/pictures/make_study.py"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

HERE = Path(__file__).parent
AD = HERE.parents[1] / "examples/garden/ad.toml"
STUDY = [sys.executable, "-m", "everysize", "study"]
POSTERS = ["--methods", "adaptive,center", "--sizes", "480x320"]
WINDOW = {"width": 1120, "height": 560}


def photograph(link):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=WINDOW)
        page.goto(link)
        page.get_by_role("button", name="Start").click()
        expect(page.get_by_role("button", name="The first ad")).to_be_enabled()
        page.mouse.move(0, 0)
        page.screenshot(path=HERE / "study.jpg", quality=85, animations="disabled")


def main():
    with TemporaryDirectory() as folder:
        subprocess.run([*STUDY, "make", AD, *POSTERS, "--out", folder], check=True)
        serve = [*STUDY, "serve", folder, "--port", "0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                photograph(server.stdout.readline().split()[-1])
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
