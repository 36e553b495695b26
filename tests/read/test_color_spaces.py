"""Colour spaces that are named by number, and CMYK that names none."""

import io
import struct
from pathlib import Path

import numpy as np
import pytest
import pyvips
from PIL import Image, ImageCms, PngImagePlugin

from everysize import InputError
from everysize.read.picture import Picture

COLORS = np.array([(255, 255, 255), (200, 60, 50), (70, 150, 90), (118, 118, 118), (0, 0, 0)])
# From linear sRGB, as ITU-R BT.2087 and CSS Color 4 give them.
TO_BT2020 = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]]
TO_P3 = [[0.8225, 0.1775, 0], [0.0332, 0.9668, 0], [0.0171, 0.0724, 0.9105]]
LIGHT = np.where(COLORS < 11, COLORS / 255 / 12.92, ((COLORS / 255 + 0.055) / 1.055) ** 2.4)
PATCH = 32


def srgb_curve(light):
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def pq(nits):
    power = (nits / 10_000) ** (2610 / 16384)
    return ((3424 / 4096 + 2413 / 128 * power) / (1 + 2392 / 128 * power)) ** (2523 / 32)


def hlg(nits):
    luminance = (nits @ [0.2627, 0.6780, 0.0593])[:, None].clip(1e-6) / 1000
    scene = nits / 1000 * luminance ** (-0.2 / 1.2)
    bright = 0.17883277 * np.log((12 * scene - 0.28466892).clip(1e-6)) + 0.55991073
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), bright)


SPACES = {
    (12, 13): srgb_curve(LIGHT @ np.transpose(TO_P3)),
    (9, 13): srgb_curve(LIGHT @ np.transpose(TO_BT2020)),
    (1, 8): LIGHT,
    (9, 16): pq(203 * LIGHT @ np.transpose(TO_BT2020)),
    (9, 18): hlg(203 * LIGHT @ np.transpose(TO_BT2020)),
}


def patches(signal, dtype=np.uint8):
    levels = np.rint(signal.clip(0, 1) * np.iinfo(dtype).max).astype(dtype)
    return levels[None].repeat(PATCH, 0).repeat(PATCH, 1)


def png(signal, primaries, transfer):
    """Of 16 bits."""
    image = pyvips.Image.new_from_array(patches(signal, np.uint16), interpretation="rgb16")
    data, chunk = image.pngsave_buffer(bitdepth=16), io.BytesIO()
    PngImagePlugin.putchunk(chunk, b"cICP", bytes([primaries, transfer, 0, 1]))
    return data[:33] + chunk.getvalue() + data[33:]


def avif(signal, primaries, transfer):
    data = io.BytesIO()
    Image.fromarray(patches(signal)).save(data, "AVIF", quality=100, subsampling="4:4:4")
    before, _, after = data.getvalue().partition(b"nclx")
    return before + b"nclx" + struct.pack(">HH", primaries, transfer) + after[4:]


def colors_of(data):
    return Picture(data).full_size()[PATCH // 2, PATCH // 2 :: PATCH].astype(int)


@pytest.mark.parametrize(("save", "tolerance"), [(png, 1), (avif, 9)])
@pytest.mark.parametrize("tags", SPACES)
def test_a_tagged_picture_has_its_true_colours(save, tolerance, tags):
    assert np.abs(colors_of(save(SPACES[tags], *tags)) - COLORS).max() <= tolerance


def test_a_10_bit_hdr_heic_has_its_true_colours():
    """pillow-heif saved `patches(SPACES[9, 16], np.uint16)` as this."""
    assert np.abs(colors_of(Path(__file__).with_name("pq.heic")) - COLORS).max() <= 4


def test_highlights_roll_off_and_the_rest_keeps_its_brightness():
    nits = np.array([37, 203, 400, 1000])[:, None].repeat(3, 1)
    grey, paper, bright, brightest = colors_of(png(pq(nits), 9, 16))[:, 0]
    assert grey == 118
    assert 230 < paper < bright < brightest == 255


def test_a_profile_that_names_hdr_is_heeded():
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    struct.pack_into(">4sII", profile, profile.index(b"cprt"), b"cicp", len(profile), 12)
    profile += b"cicp" + bytes([0, 0, 0, 0, 9, 16, 0, 1])
    struct.pack_into(">I", profile, 0, len(profile))
    data, image = io.BytesIO(), Image.fromarray(patches(SPACES[9, 16]))
    image.save(data, "WEBP", lossless=True, icc_profile=bytes(profile))
    assert np.abs(colors_of(data.getvalue()) - COLORS).max() <= 9


def test_an_unknown_colour_space_is_refused():
    with pytest.raises(InputError, match=r"transfer 9.*sRGB"):
        colors_of(png(LIGHT, 1, 9))


@pytest.mark.parametrize("format", ["JPEG", "TIFF"])
def test_cmyk_with_no_profile_looks_as_it_does_in_photoshop(format):
    inks = np.array([(0.75, 0.68, 0.67, 0.9), (0, 0, 0, 1), (1, 0, 0, 0), (0, 1, 1, 0)])
    data = io.BytesIO()
    Image.frombytes("CMYK", (4 * PATCH, PATCH), patches(inks).tobytes()).save(data, format)
    swop = [(4, 7, 7), (35, 31, 32), (0, 174, 239), (237, 28, 36)]
    assert np.abs(colors_of(data.getvalue()) - swop).max() <= 8
