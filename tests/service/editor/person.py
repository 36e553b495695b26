"""Someone at the editor."""

import re
import time
import tomllib
from base64 import b64encode
from urllib.parse import quote

from playwright.sync_api import expect

from everysize.service.editing.documents import own_document

expect.set_options(timeout=30_000)
SIZE, STRIP = "google/300x250", "google/728x90"
OUTPUT = f'\n[output]\nsizes = ["{SIZE}", "{STRIP}"]\n'
EDITS = re.compile(r"/edits\?")
_DROP = """(target, [name, base64]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), c => c.charCodeAt())], name));
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
_PINCH_STEPS = 8


class Person:
    def __init__(self, page, server, ad):
        self.page, self.server, self.ad, self.errors = page, server, ad, []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"

    @property
    def name(self):
        return self.ad.parent.name

    def open(self):
        self.page.goto(f"{self.server.link}#ad={quote(self.name)}")
        self.page.locator(".card img").first.wait_for()
        return self

    def open_size(self, size=SIZE):
        self.page.get_by_title(size, exact=True).click()
        self.handle("headline").wait_for()

    def view(self, label):
        self.page.get_by_role("navigation").get_by_role("link", name=label).click()

    def field(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True)

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=isinstance(label, str))

    def press(self, label):
        self.button(label).click()

    def handle(self, name):
        return self.page.get_by_label(f"Move the {name}", exact=True)

    def drag(self, target, dx, dy, start=(0.5, 0.5), drop=True):
        """By the screen's pixels."""
        target.wait_for()
        box = target.bounding_box()
        x, y = box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"]
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy, steps=2)
        if drop:
            self.page.mouse.up()

    def drop(self, name, data):
        """Among the ad's fields, but on none of them."""
        self.page.locator(".panel h2").first.evaluate(_DROP, [name, b64encode(data).decode()])

    def spread_two_fingers(self, target):
        box, touch = target.bounding_box(), self.page.context.new_cdp_session(self.page)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

        def send(type, *offsets):
            points = [{"x": x + dx, "y": y, "id": id} for id, dx in enumerate(offsets)]
            touch.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})

        # One finger lands first, and has begun a drag by the time that the other does.
        send("touchStart", -10)
        send("touchMove", -16)
        send("touchStart", -16, 16)
        for step in range(2, _PINCH_STEPS):
            send("touchMove", -16 * step, 16 * step)
        send("touchEnd")

    def add_variant(self, name):
        self.press("Add a variant")
        self.page.keyboard.type(f"{name}\n")
        expect(self.page.get_by_label("Variant", exact=True)).to_have_value(name)

    def choose_variant(self, name):
        self.page.get_by_label("Variant", exact=True).select_option(name)
        expect(self.page.locator("h1")).to_have_text(" / ".join(filter(None, [self.name, name])))

    def lose_the_server(self):
        self.page.route(re.compile("/ads"), lambda route: route.abort())

    def find_the_server(self):
        self.page.unroute_all()

    def sees(self, words):
        expect(self.page.get_by_text(words).first).to_be_visible()

    def status_is(self, words):
        expect(self.page.locator(".status")).to_have_text(words)

    def saved(self):
        """The ad file's tables, spelt out, once the bar says that they are saved."""
        self.status_is("Saved")
        return own_document(self.ad.read_text())

    def as_typed(self):
        self.status_is("Saved")
        return tomllib.loads(self.ad.read_text())

    def layout(self, size=SIZE, **query):
        self.status_is("Saved")
        return self.server.get(f"/ads/{self.name}/{size}.json", params=query).json()

    def boxes(self, size=SIZE):
        layout = self.layout(size)
        return {each["id"]: each["box"] for each in layout["elements"]} | {"photo": layout["photo"]}

    def has_focus(self, control):
        expect(control).to_be_focused()

    def tab_to(self, control):
        control.wait_for()
        deadline = time.monotonic() + 30
        while not control.evaluate("control => control === document.activeElement"):
            assert time.monotonic() < deadline
            self.page.keyboard.press("Tab")
