"""Each imaging job by every library that could do it: python benchmarks/libraries.py PHOTO

PHOTO should have 24 megapixels or more. Times are the least CPU time of several turns.
"""

import argparse
import io
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from pathlib import Path

import cv2
import cykooz_resizer as resizer
import numpy as np
import resvg_py
import simplejpeg
from measure import heading, peak_megabytes, row
from peers import pyvips
from PIL import Image

from everysize.read import libvips, srgb

HERE = Path(__file__).parent
LOGO = HERE.parent / "examples/garden/logo-dark.svg"
MODULES = ("PIL.Image", "simplejpeg", "cykooz_resizer", "resvg_py", "pyvips", "pillow_heif")
OPENCV_SHRINKS = {1: 0, 2: cv2.IMREAD_REDUCED_GRAYSCALE_2, 4: cv2.IMREAD_REDUCED_GRAYSCALE_4}
QUALITY = 92
TURNS = 15

cv2.setNumThreads(0)


def jpeg_decoders(data, shrink):
    width, height = (side // shrink for side in Image.open(io.BytesIO(data)).size)

    def with_pillow():
        image = Image.open(io.BytesIO(data))
        image.draft("RGB", (width, height))
        return np.asarray(image)

    flags = cv2.IMREAD_COLOR_RGB | OPENCV_SHRINKS[shrink]
    return {
        "simplejpeg": lambda: simplejpeg.decode_jpeg(data, min_width=width, min_height=height),
        "OpenCV": lambda: cv2.imdecode(np.frombuffer(data, np.uint8), flags),
        "Pillow": with_pillow,
        "libvips": lambda: libvips.decoded(data, shrink),
    }


def png_decoders(data, shrink=1):
    def with_opencv():
        pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
        return cv2.resize(pixels, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)

    return {
        "OpenCV": with_opencv,
        "Pillow": lambda: np.asarray(Image.open(io.BytesIO(data)).reduce(shrink)),
        "libvips": lambda: libvips.decoded(data, shrink),
    }


def profile_converters(pixels):
    p3 = pyvips.Image.black(1, 1, bands=3).icc_transform("p3", input_profile="srgb")
    profile = p3.get("icc-profile-data")
    return {
        "Pillow": lambda: srgb.converted(pixels, profile),
        "libvips": lambda: libvips.converted(pixels, profile, 1, is_cmyk=False),
    }


def lanczos_resizers(pixels, size):
    rows, columns = pixels.shape[:2]

    def with_cykooz():
        source = resizer.ImageData(columns, rows, resizer.PixelType.U8x3, pixels.tobytes())
        result = resizer.ImageData(*size, resizer.PixelType.U8x3)
        resizer.Resizer().resize(source, result, resizer.ResizeOptions(use_alpha=False))
        return result.get_buffer()

    def with_libvips():
        image = pyvips.Image.new_from_array(pixels).resize(size[0] / columns)
        return pyvips.Region.new(image).fetch(0, 0, image.width, image.height)

    return {
        "cykooz-resizer": with_cykooz,
        "OpenCV": lambda: cv2.resize(pixels, size, interpolation=cv2.INTER_LANCZOS4),
        "Pillow": lambda: np.asarray(Image.fromarray(pixels).resize(size, Image.LANCZOS)),
        "libvips": with_libvips,
    }


def jpeg_encoders(pixels):
    options = [cv2.IMWRITE_JPEG_QUALITY, QUALITY]
    options += [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    return {
        "simplejpeg": lambda: simplejpeg.encode_jpeg(pixels, QUALITY, "RGB", "444"),
        "OpenCV": lambda: cv2.imencode(".jpg", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), options),
        "Pillow": lambda: saved(Image.fromarray(pixels), "JPEG", quality=QUALITY, subsampling=0),
    }


def png_encoders(pixels):
    return {
        "OpenCV": lambda: cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)),
        "Pillow": lambda: saved(Image.fromarray(pixels), "PNG", compress_level=1),
    }


def logo_png(width):
    return bytes(resvg_py.svg_to_bytes(svg_path=str(LOGO), width=width, skip_system_fonts=True))


def svg_painters(width):
    scale = width / pyvips.Image.svgload(str(LOGO)).width

    def with_libvips():
        image = pyvips.Image.svgload(str(LOGO), scale=scale)
        return pyvips.Region.new(image).fetch(0, 0, image.width, image.height)

    return {
        "resvg-py": lambda: np.asarray(Image.open(io.BytesIO(logo_png(width)))),
        "libvips": with_libvips,
    }


def saved(image, format, **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def least_ms(rivals):
    """They take turns, so that a busy moment costs them alike."""
    times = {name: [] for name in rivals}
    for _ in range(TURNS):
        for name, rival in rivals.items():
            start = time.process_time()
            rival()
            times[name].append(1000 * (time.process_time() - start))
    return {name: min(own) for name, own in times.items()}


def import_ms(module):
    """On top of numpy, OpenCV and Pillow, which every render needs."""
    before = "numpy, cv2, logging, tempfile" + ("" if module == "PIL.Image" else ", PIL.Image")
    script = (
        f"import time, {before}; start = time.thread_time();"
        f"import {module}; print(1000 * (time.thread_time() - start))"
    )
    return min(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(7))


def others_share(work):
    """How often another thread gets to run during long `work`, against while this one sleeps."""

    def turns_a_second(work):
        turns, done = [], threading.Event()

        def tick():
            while not done.wait(0.001):
                turns.append(1)

        thread = threading.Thread(target=tick)
        thread.start()
        start = time.perf_counter()
        for _ in range(5):
            work()
        done.set()
        thread.join()
        return len(turns) / (time.perf_counter() - start)

    return turns_a_second(work) / turns_a_second(partial(time.sleep, 0.06))


def times(photo):
    small, large = photo.resize((2400, 1600)), photo.resize((6000, 4000))
    small_jpeg, large_jpeg = (saved(image, "JPEG", quality=90) for image in (small, large))
    pixels = np.asarray(small.reduce(2))
    jobs = {
        "Decode a 4 MP JPEG": jpeg_decoders(small_jpeg, 1),
        "Decode a 24 MP JPEG at a quarter": jpeg_decoders(large_jpeg, 4),
        "Decode a 4 MP PNG": png_decoders(saved(small, "PNG")),
        "Decode a logo's PNG, 1,024 px": png_decoders(logo_png(1024)),
        "Display P3 to sRGB, 1 MP": profile_converters(pixels),
        "Lanczos, 1,200 px to 970": lanczos_resizers(pixels, (970, 647)),
        "Encode a 1 MP JPEG": jpeg_encoders(pixels),
        "Encode a 1 MP PNG": png_encoders(pixels),
        "Draw an SVG logo, 512 px": svg_painters(512),
    }
    heading("CPU time", "Job", "Library", "ms")
    for job, rivals in jobs.items():
        for name, ms in least_ms(rivals).items():
            row(job, name, ms)


def threads(photo):
    pixels = np.asarray(photo.resize((6000, 4000)))
    jobs = {
        "Decode a JPEG": jpeg_decoders(saved(Image.fromarray(pixels), "JPEG"), 1),
        "Lanczos": lanczos_resizers(pixels, (4850, 3233)),
        "Encode a JPEG": jpeg_encoders(pixels),
        "Draw an SVG logo": svg_painters(8000),
    }
    heading("The GIL", "Job", "Library", "Other threads run")
    for job, rivals in jobs.items():
        for name, rival in rivals.items():
            row(job, name, f"{others_share(rival):.0%}")


def memory(photo, folder):
    jpeg, png = folder / "photo.jpg", folder / "photo.png"
    photo.resize((6000, 4000)).save(jpeg, quality=90)
    photo.resize((12240, 8160)).save(png, compress_level=1)
    jobs = {
        "Decode a 24 MP JPEG": (jpeg_decoders, jpeg, 1),
        "Decode a 100 MP PNG at an eighth": (png_decoders, png, 8),
    }
    heading("Memory, besides the file and the imports", "Job", "Library", "Peak MB")
    for job, (decoders, path, shrink) in jobs.items():
        setup = (
            f"import sys; sys.path.insert(0, {str(HERE)!r}); from libraries import *;"
            f"rivals = {decoders.__name__}(Path({str(path)!r}).read_bytes(), {shrink})"
        )
        idle = peak_megabytes(sys.executable, "-c", setup)
        for name in decoders(path.read_bytes(), shrink):
            peak = peak_megabytes(sys.executable, "-c", f"{setup}; rivals[{name!r}]()")
            row(job, name, peak - idle)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("photo")
    photo = Image.open(parser.parse_args().photo).convert("RGB")
    heading("Imports", "Module", "ms")
    for module in MODULES:
        row(module, import_ms(module))
    times(photo)
    threads(photo)
    with tempfile.TemporaryDirectory() as folder:
        memory(photo, Path(folder))


if __name__ == "__main__":
    main()
