"""Prints two pages of a proof for docs/approval.md: python docs/pictures/make_proof.py"""

import shutil
from pathlib import Path

import pypdfium2
from PIL import Image
from playwright.sync_api import sync_playwright

import everysize

HERE = Path(__file__).parent
SIZES = "google/300x600,google/160x600,google/336x280,linkedin,pinterest"
GAP = 24  # px


def main():
    ad = {"extends": HERE.parents[1] / "examples/garden/ad.toml", "lang": "en"}
    ad["campaign"] = {"name": "Spring sowing", "version": "2", "date": "1 March 2027"}
    proof = everysize.render(ad, SIZES).files(proof=True)["proof.html"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(proof.decode())
        document = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    pages = [document[number].render(scale=1).to_pil() for number in (0, 2)]
    width, height = pages[0].size
    sheet = Image.new("RGB", (2 * width + 3 * GAP, height + 2 * GAP), "#d4d4da")
    for number, each in enumerate(pages):
        sheet.paste(each, (GAP + number * (width + GAP), GAP))
    sheet.save(HERE / "proof.jpg", quality=85)


if __name__ == "__main__":
    main()
