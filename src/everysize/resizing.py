"""`everysize.resize`: import a designer's masters, then render the ad."""

import weakref
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Any

from everysize.masters.api import MasterFiles, importing_alone, master_paths
from everysize.masters.folder import ImportFolder
from everysize.outputs import Outputs
from everysize.pipeline import render
from everysize.read.placements import Sizes


def resize(
    master: MasterFiles, sizes: Sizes | None = None, *, artboard: str | None = None, **options: Any
) -> Outputs:
    """A designer's ad in every size, from one layered or flat file, or a list of them.

    `options` are those of `render`. The result's `report` says what was taken for what.
    To keep the ad file, so as to change words or fix a size, call
    `import_masters` and then `render`.
    """
    paths, folder = master_paths(master), mkdtemp(prefix="everysize-")
    try:
        with importing_alone(paths, ImportFolder(Path(folder)), artboard) as imported:
            outputs = render(imported.path, sizes, **options)
    except BaseException:
        rmtree(folder, ignore_errors=True)
        raise
    weakref.finalize(outputs, rmtree, folder, ignore_errors=True)  # saving may draw more
    outputs.ad_file = Path(paths[0]).absolute()
    outputs.report = imported.report
    return outputs
