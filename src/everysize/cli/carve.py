"""everysize carve"""

import argparse
import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from everysize.errors import InputError
from everysize.start_up import importing_modules

if TYPE_CHECKING:
    from everysize.seams.carver import Carver, Size

_PICTURES = {
    "--seams": "the seams, on the photo",
    "--energy-map": "the energy",
    "--cost-map": "the cumulative energy and its best seam",
    "--animation": "the carving, as a GIF or WebP",
}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("photo", type=Path)
    add(
        "--size",
        default="",
        metavar="WxH",
        help="the new size; a comma list writes FILE-WxH for each",
    )
    add("--out", type=Path, required=True, metavar="FILE", help="a JPEG, PNG, WebP or AVIF")
    add("--energy", default="ip", help="ip (the default), entropy, gradient, forward, or any map")
    add("--window", type=int, default=9, help="the side of the energy's window (default: 9)")
    add("--sigma", type=float, default=10, help="ip's kernel size in grey levels (default: 10)")
    add("--protect", type=Path, metavar="MASK", help="white where no seam may pass")
    add("--remove", type=Path, metavar="MASK", help="white on an object to take out")
    add("--pure", action="store_true", help="as in the paper: do not protect subject and faces")
    add("--fast", action="store_true", help="seek seams in a smaller copy")
    for option, shows in _PICTURES.items():
        add(option, type=Path, metavar="FILE", help=f"also draw {shows}")


def run(args: argparse.Namespace) -> int:
    with importing_modules():
        if not args.pure:
            from everysize.maps.learned import start_loading

            start_loading()
        from tqdm import tqdm

        from everysize.seams.carver import Carver
        from everysize.write.files import write_file

    sizes = _sizes(args.size)
    if not sizes and not args.remove:
        raise InputError("give a --size, as in 600x400, or a mask to --remove.")
    outs = [args.out.parent / f"{args.out.stem}-{w}x{h}{args.out.suffix}" for w, h in sizes]
    outs = outs if len(sizes) > 1 else [args.out]
    _check_names(args, outs)
    with tqdm(unit=" seams", delay=1, disable=None, leave=False) as bar:
        carver = Carver(
            args.photo,
            args.energy,
            window=args.window,
            sigma=args.sigma,
            protect=args.protect,
            remove=args.remove,
            pure=args.pure,
            fast=args.fast,
            on_seam=bar.update,
        )
        sizes = [carver.checked(size) for size in sizes] or [carver.size]
        if not args.remove:  # how many seams an object takes is not known beforehand
            bar.total = max(abs(w - carver.size[0]) + abs(h - carver.size[1]) for w, h in sizes)
        files = {out: _photo(carver, size, out) for size, out in zip(sizes, outs, strict=True)}
        files |= _pictures(carver, sizes[0], args)
    for path, data in files.items():
        write_file(path, data)
    return 0


def _sizes(text: str) -> list["Size"]:
    from everysize.read.ad_file import size_name

    sizes = []
    for part in filter(str.strip, text.split(",")):
        match = re.fullmatch(r"(\d{1,9})x(\d{1,9})", size_name(part))
        if not match:
            raise InputError(f"{part.strip()!r} is not a size. Write it as in 600x400.")
        sizes.append((int(match[1]), int(match[2])))
    return list(dict.fromkeys(sizes))


def _check_names(args: argparse.Namespace, outs: list[Path]) -> None:
    from everysize.write.encode import format_of
    from everysize.write.files import spare_sources

    stills = [*outs, *filter(None, (args.seams, args.energy_map, args.cost_map))]
    for path in stills:
        format_of(path)
    if args.animation and args.animation.suffix.lower() not in (".gif", ".webp"):
        raise InputError(f"the animation {args.animation} must end in .gif or .webp.")
    targets = [*stills, *filter(None, [args.animation])]
    ((path, uses),) = Counter(target.resolve() for target in targets).most_common(1)
    if uses > 1:
        raise InputError(f"{path} is named for two outputs. Give each its own file.")
    spare_sources(targets, filter(None, (args.photo, args.protect, args.remove)))


def _photo(carver: "Carver", size: "Size", path: Path) -> bytes:
    from everysize.read.picture import flattened
    from everysize.write.encode import encode, format_of

    format = format_of(path)
    pixels = flattened(carver.sheet(size).pixels) if format == "jpg" else carver.to(size)
    return encode(pixels, format)


def _pictures(carver: "Carver", size: "Size", args: argparse.Namespace) -> dict[Path, bytes]:
    from everysize.seams import pictures
    from everysize.write.encode import encode, format_of

    stills = [
        (args.seams, lambda: pictures.seams_drawn(carver, size)),
        (args.energy_map, lambda: pictures.energy_drawn(carver)),
        (args.cost_map, lambda: pictures.cost_drawn(carver, size)),
    ]
    files = {path: encode(draw(), format_of(path)) for path, draw in stills if path}
    if args.animation:
        files[args.animation] = pictures.film(carver, size, args.animation.suffix[1:])
    return files
