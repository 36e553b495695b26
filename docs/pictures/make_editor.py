"""Takes the screenshots in editor.md: python docs/pictures/make_editor.py"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import skimage.data
from PIL import Image
from playwright.sync_api import sync_playwright

AD = """image = "coffee.jpg"
headline = "Wake up slowly"
subhead = "Single origin, roasted this week"
cta = "Order now"
logo = "logo.svg"
"""
LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 34" fill="#ffd9a0">
<path d="M12 20a20 20 0 0 1 40 0zM0 24h64v3H0zm12 7h40v3H12z"/></svg>"""
SCREENS = {"editor": "", "editor-size": "&size=google/336x280"}

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    photo = Image.fromarray(skimage.data.coffee()).resize((2400, 1600), Image.LANCZOS)
    photo.save(Path(folder, "coffee.jpg"), quality=92)
    Path(folder, "logo.svg").write_text(LOGO)
    Path(folder, "morning.toml").write_text(AD)
    command = [sys.executable, "-m", "everysize", "serve", folder, "--port", "0"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        link = server.stdout.readline().split()[-1]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        for name, place in SCREENS.items():
            page.goto(f"{link}#ad=morning{place}")
            page.locator(".others img" if place else ".card img").first.wait_for()
            if place:
                page.get_by_label("Move the headline").focus()
            page.screenshot(path=Path(__file__).with_name(f"{name}.jpg"), quality=78)
    finally:
        server.terminate()
