"""everysize map"""

import argparse
from pathlib import Path

from everysize.maps import MAPS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photo", type=Path)
    parser.add_argument("--map", default="learned", help=f"one of: {', '.join(MAPS)}")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="a PNG to write")
    parser.add_argument("--heat", action="store_true", help="draw a heat map over the photo")
    parser.add_argument("--model", metavar="FILE", help="your own ONNX salient-object network")
    parser.add_argument(
        "--text-box",
        type=float,
        nargs=4,
        metavar=("X", "Y", "W", "H"),
        help="the master's text, for the p maps, in pixels or fractions",
    )


def run(args: argparse.Namespace) -> int:
    import cv2

    from everysize.maps.api import heat_map, picture_map
    from everysize.read.picture import Picture, flattened
    from everysize.write.encode import encode, format_of
    from everysize.write.files import spare_sources, write_file

    format = format_of(args.out)
    spare_sources([args.out], [args.photo])
    picture = Picture(args.photo)
    values = picture_map(picture, args.map, args.text_box, args.model)
    if args.heat:
        pixels = heat_map(values, flattened(picture.full_size()))
    else:
        pixels = cv2.resize(cv2.convertScaleAbs(values, alpha=255), (picture.width, picture.height))
    write_file(args.out, encode(pixels, format))
    return 0
