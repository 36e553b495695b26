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
    import msgspec

    from everysize.read.placements import Catalogue

    catalogue = Catalogue(args.placements)
    placements = catalogue.select(args.names or catalogue.placements)
    if args.json:
        print(msgspec.json.format(msgspec.json.encode(placements)).decode())
        return 0
    for pack in dict.fromkeys(placement.pack for placement in placements):
        members = [placement for placement in placements if placement.pack == pack]
        sources = filter(None, dict.fromkeys(placement.source for placement in members))
        print(
            pack, *(f"  source: {source}" for source in sources), *map(_row, members), "", sep="\n"
        )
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
        "border if pale": placement.border,
    }
    cap = f"{placement.max_bytes / 1000:,g} KB" if placement.max_bytes else ""
    notes = ", ".join(rule for rule, applies in rules.items() if applies)
    mark = "*" if placement.second_hand else " "
    formats = " ".join(placement.formats)
    return f" {mark}{placement.name:<25}{placement.size:>10}{cap:>11}  {formats}  {notes}"
