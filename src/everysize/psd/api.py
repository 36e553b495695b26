"""`import_psd`: open, measure, sort, describe, write."""

import logging
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from everysize.errors import needs_extra
from everysize.write.encode import encode

with needs_extra("psd"):
    from everysize.psd import assets, describe
    from everysize.psd.folder import AD_FILE, free_name, write_import
    from everysize.psd.leaves import visible_leaves
    from everysize.psd.roles import Sorting
    from everysize.psd.sheet import Sheet, reading
    from everysize.psd.tables import Table, table

# It logs every block that it does not know; what matters to an ad is in the report.
logging.getLogger("psd_tools").addHandler(logging.NullHandler())


class Imported(NamedTuple):
    path: Path  # of the ad file
    report: str  # what was taken for what


def import_psd(
    file: str | PathLike[str], folder: str | PathLike[str], artboard: str | None = None
) -> Imported:
    """Write `folder`/ad.toml and its pictures from a PSD or PSB file.

    `artboard` defaults to the largest that has text. An ad file that has been edited is never
    replaced: it is kept if it came from this same import, and otherwise `InputError` is raised.
    """
    source, out = Path(file), Path(folder)
    with reading(source):
        sheet = Sheet(source, artboard)
        sorting = Sorting(sheet, visible_leaves(sheet))
        parts, picture = describe.identified(sorting.parts), assets.picture(sorting, sheet)
        pixels = {id: assets.cutout(part, sheet) for id, part in parts.items() if not part.copy}
        data = {id: encode(image, "png") for id, image in {"image": picture, **pixels}.items()}
        files = {id: free_name(out, id, png) for id, png in data.items()}
        tables = {id: table(part, files.get(id), sheet.canvas) for id, part in parts.items()}
        text = describe.ad_text(
            {"image": files["image"]} | _ground(sorting, picture, sheet), parts, tables
        )
        report = describe.report(sheet, sorting, parts, files)
    path = out / AD_FILE
    if write_import(out, text, {files[id]: png for id, png in data.items()}):
        return Imported(path, f"Imported {source} as {path}:\n{report}")
    return Imported(path, f"Kept {path}: it is this same import of {source}, with your edits.")


def _ground(sorting: Sorting, picture: np.ndarray, sheet: Sheet) -> Table:
    """The copy's colours were chosen for the ground behind the headline, so panels get it too."""
    headline = sorting.part("headline")
    color = headline and assets.ground(headline, picture, sheet.canvas)
    return {"background": color.hex} if color else {}
