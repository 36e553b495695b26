"""everysize sizes"""

import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from everysize.model.placement import Placement


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="PACK", help="only these packs or placements")
    parser.add_argument("--placements", metavar="FILE", help="a file of your own packs")
    parser.add_argument("--json", action="store_true", help="print every field, as JSON")


def run(args: argparse.Namespace) -> int:
    import json

    import msgspec

    from everysize.read.placements import Catalogue

    catalogue = Catalogue(args.placements)
    placements = catalogue.select(args.names or catalogue.placements)
    if args.json:
        print(json.dumps(msgspec.to_builtins(placements), indent=2))  # ASCII, for any code page
        return 0
    for pack in dict.fromkeys(placement.pack for placement in placements):
        members = [placement for placement in placements if placement.pack == pack]
        print(f"{pack}: {members[0].pack_title}" if pack else "Sizes")
        sources = [f"  source: {each.source}" for each in members if each.source]
        for line in (*dict.fromkeys(sources), *map(_row, members), *_motion_lines(members), ""):
            print(line)
    print("* Second-hand: a third party's account, not confirmed at the network.")
    return 0


def _row(placement: "Placement") -> str:
    clear = "/".join(f"{100 * inset:g}" for inset in placement.keep_clear)
    rules = {
        f"at {placement.scale}x": placement.scale > 1,
        f"{placement.content} only": placement.content != "ad",
        "no button": placement.button == "none",
        "button as text": placement.button == "text",
        f"{clear}% clear (top/right/bottom/left)": any(placement.keep_clear),
        f"type from {placement.min_type:g} px": placement.content == "ad",
        "border if pale or black": placement.border,
    }
    cap = _weight(placement.max_bytes) if placement.max_bytes else ""
    notes = ", ".join(rule for rule, applies in rules.items() if applies)
    mark = "*" if placement.second_hand else " "
    formats = " ".join(placement.formats)
    return f" {mark}{placement.name:<25}{placement.size:>10}{cap:>11}  {formats:<17}  {notes}"


def _motion_lines(members: list["Placement"]) -> list[str]:
    """A line for each set of limits in a pack, and their sources."""
    names: dict[tuple[str, bool], list[str]] = {}
    for placement in members:
        if limits := _motion_limits(placement):
            key = (limits, placement.motion_second_hand)
            names.setdefault(key, []).append(placement.name.rpartition("/")[2])
    lines = []
    for (limits, is_second_hand), sharing in names.items():
        which = f" ({', '.join(sharing)})" if len(names) > 1 else ""
        lines.append(f" {'*' if is_second_hand else ' '}motion{which}: {limits}")
    sources = [f"  source: {each.motion_source}" for each in members if each.motion_source]
    return [*lines, *dict.fromkeys(sources)] if lines else []


def _motion_limits(placement: "Placement") -> str:
    """Those that bind a format that it takes."""
    from everysize.model.formats import FORMATS

    moving = [format for format in placement.formats if FORMATS[format].moves]
    limits = []
    if moving and placement.max_seconds:
        limits.append(f"at most {_duration(placement.max_seconds)}")
    if "gif" in moving and placement.max_gif_fps:
        limits.append(f"a GIF under {placement.max_gif_fps:g} frames a second")
    if "mp4" in moving and placement.min_video_seconds:
        limits.append(f"a video of at least {_duration(placement.min_video_seconds)}")
    if "mp4" in moving and placement.min_video_kbps:
        limits.append(f"at least {placement.min_video_kbps} kbit/s")
    if "mp4" in moving and placement.max_video_bytes:
        limits.append(f"a video of up to {_weight(placement.max_video_bytes)}")
    return ", ".join(limits)


def _duration(seconds: float) -> str:
    return f"{seconds / 60:g} min" if seconds > 60 and seconds % 60 == 0 else f"{seconds:g} s"


def _weight(count: int) -> str:
    """`count` bytes, in the largest unit that leaves a whole number."""
    for unit, size in (("GB", 10**9), ("MB", 10**6)):
        if count % size == 0:
            return f"{count // size:,} {unit}"
    return f"{count / 1000:,g} KB"
