import shutil
import tempfile

from playwright.sync_api import sync_playwright

from everysize.feed.folder import Folder
from everysize.feed.review import Review
from everysize.feed.rows import Row
from everysize.feed.state import Made


def test_the_review_shows_the_worst_first_and_cells_as_text(shop):
    hostile = "<img src=x onerror=document.title=1>"
    shop.add(
        "long#?%", "Speed Graphic press camera with flash unit, three lenses, two backs and a case"
    )
    shop.add(hostile, image_link=f"{hostile}.jpg")
    shop.run(sizes="200x200,728x90")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((shop.out / "review.html").as_uri())
        assert page.locator("h2").all_inner_texts()[:2] == [f"Row 6 · {hostile}", "Row 5 · long#?%"]
        assert page.title() == "Review"
        assert page.locator("img").count() == 8
        page.wait_for_function("[...document.images].slice(0, 2).every(i => i.naturalWidth)")


def test_ten_thousand_ads_make_small_pages_and_fewer_leave_none_behind(tmp_path):
    def write(rows):
        with tempfile.TemporaryFile() as scratch, (folder := Folder(str(tmp_path))).claimed():
            review = Review(scratch)
            for n in range(rows):
                ad = Made(
                    placement="p", variant=None, file="a.jpg", key="k", warnings=["!"] * (n == 400)
                )
                review.add(Row(n, {}), [ad] * 20)
            review.write(folder, "")
        return {path.name: path.read_text() for path in tmp_path.glob("*.html")}

    pages = write(500)
    assert [page.count('<img loading="lazy"') for page in pages.values()] == [500] * 20
    assert pages["review.html"].partition("<h2>")[2].startswith("Row 400<")
    assert 'href="review-20.html"' in pages["review.html"]
    assert write(30).keys() == {"review.html", "review-2.html"}
