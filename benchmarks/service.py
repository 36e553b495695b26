"""The service under load beside Thumbor's smart crop, and the editor's delay.

    python -m venv /tmp/thumbor && /tmp/thumbor/bin/pip install "thumbor[opencv]"
    python benchmarks/service.py --thumbor /tmp/thumbor/bin/thumbor

Both servers run a process a core and make JPEGs of the same seeded sizes, none of them twice.
"""

import argparse
import http.client
import itertools
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import skimage.data
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from everysize.workers import cores

CLIENTS, WARM_UP, ALONE, PEER_REQUESTS, EDITS = 8, 100, 200, 800, 30
AD = """image = "photo.jpg"
logo = "logo.svg"
headline = "Summer starts here"
subhead = "Fly to 40 islands from $129"
cta = "Book now"
"""
LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30">
<circle cx="15" cy="15" r="15" fill="#ff5a36"/><path d="M36 6h54v18H36z" fill="#18b6a4"/></svg>"""
THUMBOR = """LOADER = "thumbor.loaders.file_loader"
FILE_LOADER_ROOT_PATH = {folder!r}
FILE_STORAGE_ROOT_PATH = {storage!r}
STORAGE_EXPIRATION_SECONDS = None
DETECTORS = ["thumbor.detectors.face_detector", "thumbor.detectors.feature_detector"]
PROGRESSIVE_JPEG = False  # quicker than its default
"""
# From a change of the headline until all 20 new pictures are decoded and a frame is drawn.
EDIT = """async (text) => {
    const images = [...document.querySelectorAll(".card img")];
    const old = images.map((image) => image.src);
    const field = document.querySelector("textarea.headline");
    const start = performance.now();
    field.value = text;
    field.dispatchEvent(new Event("input"));
    while (images.some((image, index) => image.src === old[index])) {
        if (performance.now() - start > 10000) throw new Error("a size did not change");
        await new Promise(requestAnimationFrame);
    }
    await Promise.all(images.map((image) => image.decode()));
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def fresh_sizes():
    sizes = list(itertools.product(range(120, 981), range(90, 601)))
    random.Random(1).shuffle(sizes)
    return (f"{width}x{height}" for width, height in sizes)


@contextmanager
def running(*command):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = psutil.Popen([*map(str, command), "--port", str(port)], stdout=subprocess.DEVNULL)
    try:
        while server.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield server, port
    finally:
        for process in (*server.children(), server)[::-1]:
            with suppress(psutil.NoSuchProcess):
                process.terminate()


def load(port, addresses, clients):
    """Requests a second, and the median milliseconds."""

    def client(share):
        connection, times = http.client.HTTPConnection("127.0.0.1", port), []
        for address in share:
            start = time.perf_counter()
            connection.request("GET", address)
            response = connection.getresponse()
            body = response.read()
            assert response.status == 200 and body.startswith(b"\xff\xd8"), (address, body[:200])
            times.append(1000 * (time.perf_counter() - start))
        return times

    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        times = list(itertools.chain(*pool.map(client, [iter(addresses)] * clients)))
    return len(times) / (time.perf_counter() - start), statistics.median(times)


def used(server):
    """CPU seconds and resident megabytes, with its workers'."""
    processes = server, *server.children()
    seconds = sum(sum(process.cpu_times()[:2]) for process in processes)
    return seconds, sum(process.memory_info().rss for process in processes) / 1e6


def measured(name, server, port, pattern, requests):
    """A row of the table, and the memory after each fifth of the requests."""
    addresses = map(pattern.format, fresh_sizes())

    def run(count, clients):
        return load(port, list(itertools.islice(addresses, count)), clients)

    run(1, 1)  # the photo is analysed here, once
    run(WARM_UP, CLIENTS)
    _, median = run(ALONE, 1)
    before, rates, memory = used(server)[0], [], []
    for _ in range(5):
        rates.append(run(requests // 5, CLIENTS)[0])
        memory.append(used(server)[1])
    cpu = 1000 * (used(server)[0] - before) / requests
    print(f"| {name} | {statistics.harmonic_mean(rates):.0f} | {median:.1f} | {cpu:.1f} |")
    return memory


def editor_delays(port):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(f"http://127.0.0.1:{port}/#ad=ad")
        page.locator(".card img").nth(19).wait_for()
        return [page.evaluate(EDIT, f"Summer starts in {n + 2} days") for n in range(EDITS)]


def write_ad(folder, photo):
    image = Image.open(photo) if photo else Image.fromarray(skimage.data.astronaut())
    fitted = ImageOps.fit(image.convert("RGB"), (2400, 1600), centering=(0.5, 0.1))
    fitted.save(folder / "photo.jpg", quality=90)
    (folder / "logo.svg").write_text(LOGO)
    (folder / "ad.toml").write_text(AD)


def measure_thumbor(command, folder):
    config, storage = folder / "thumbor.conf", folder / "storage"
    config.write_text(THUMBOR.format(folder=str(folder), storage=str(storage)))
    options = "--ip", "127.0.0.1", "--conf", config, "--processes", cores(), "--log-level", "error"
    with running(command, *options) as server:
        measured("Thumbor, smart crop", *server, "/unsafe/{}/smart/photo.jpg", PEER_REQUESTS)
    assert list(storage.rglob("*.detectors.txt")), "Thumbor did not cache its detection"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--thumbor", help="its command; without this, only everysize is measured")
    parser.add_argument("--photo", help="cut to 2400x1600 (default: scikit-image's astronaut)")
    parser.add_argument("--requests", type=int, default=10_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_ad(folder, args.photo)
        print(f"| {cores()} cores | Requests a second, {CLIENTS} clients ", end="")
        print("| Median ms, one client | CPU ms a request |\n|---|--:|--:|--:|")
        if args.thumbor:
            measure_thumbor(args.thumbor, folder)
        with running(sys.executable, "-m", "everysize", "serve", folder) as (server, port):
            memory = measured("everysize, whole ad", server, port, "/ads/ad/{}.jpg", args.requests)
            delays = editor_delays(port)
    megabytes = ", ".join(f"{value:.0f}" for value in memory)
    print(f"\nMemory after each {args.requests // 5:,} requests: {megabytes} MB.")
    print(f"A change shows in 20 sizes after {statistics.median(delays):.0f} ms ", end="")
    print(f"(median of {EDITS}; the slowest took {max(delays):.0f}).")


if __name__ == "__main__":
    main()
