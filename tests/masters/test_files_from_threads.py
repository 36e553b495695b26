"""A master's files may be made side by side. tests/masters/test_pdf_fidelity.py has PDF's test."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from masters import psd_files, svg_files
from read.svg_corpus import picture

MODES = ("overlay", "difference", "multiply", "screen")


def psd_master(folder):
    psd = psd_files.Psd()
    for seed, mode in enumerate(("normal", *MODES)):
        psd.pixels(psd_files.photo((120, 80), seed), mode=mode)
    return psd.master(folder)


def svg_master(folder):
    body = f'<image width="400" height="300" href="{picture("PNG", svg_files.photo())}"/>'
    for number, mode in enumerate(MODES, 1):
        body += f'<circle cx="{50 * number}" r="90" fill="#c73" style="mix-blend-mode:{mode}"/>'
    return svg_files.opened(folder, svg_files.ad(body))


@pytest.mark.parametrize("make", [psd_master, svg_master])
def test_threads_make_the_files_that_one_thread_makes(tmp_path, make):
    alone, shared = make(tmp_path), make(tmp_path)
    wanted = [alone.file([piece], piece.box) for piece in alone.pieces]
    with ThreadPoolExecutor(4) as pool:
        files = pool.map(lambda piece: shared.file([piece], piece.box), 2 * shared.pieces)
    assert list(files) == 2 * wanted
