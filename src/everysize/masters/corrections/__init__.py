"""A person's corrections to what an import took for what, as changes to the ad file.

draft       the ad file while it is corrected, and what then differs from the file
elements    what the ad says of each layer, in every variant and fix
losses      refusing to lose any of that, in the words of `spoken`
names       layers' ids
main_image  which layer the ad's own `image` stands for
roles       a layer in another role, and `counterparts`: the same layer in the other masters
joining     several layers as one, and `records` of what a layer was before
splitting   one layer as several, in the `regions` that its lines or its clear space give
shapes      more of the designer's files as masters, and a master less
artwork     layers' files, drawn and saved again: as `svg_file` or `pdf_file` if they can be
copy        lettering for artwork that is new, or newly copy

None of these functions changes the ad file, or replaces any other. Each may add artwork, and raises
`InputError` in words for someone who has never seen an ad file.
"""

from pathlib import Path

from everysize.masters.corrections.draft import Correction, Draft
from everysize.masters.corrections.joining import join
from everysize.masters.corrections.roles import give_role
from everysize.masters.corrections.shapes import add_masters, remove_master
from everysize.masters.corrections.splitting import take_apart

__all__ = ["Correction", "grouped", "split", "with_masters", "with_role", "without_master"]


def with_role(ad_file: Path, master: str, id: str, role: str) -> list[Correction]:
    """Give a layer one of `MASTER_ROLES`, in every master that has that layer."""
    draft = Draft(ad_file)
    draft.check_has(master, [id])
    give_role(draft, master, id, role)
    return draft.finished()


def grouped(ad_file: Path, master: str, ids: list[str]) -> list[Correction]:
    """Make one layer of several, in this master alone."""
    draft = Draft(ad_file)
    draft.check_has(master, ids)
    join(draft, master, ids)
    return draft.finished()


def split(ad_file: Path, master: str, id: str) -> list[Correction]:
    """Make several layers of one, in this master alone."""
    draft = Draft(ad_file)
    draft.check_has(master, [id])
    take_apart(draft, master, id)
    return draft.finished()


def with_masters(ad_file: Path, paths: list[Path]) -> tuple[list[Correction], list[str]]:
    """Import more files of the design, and give the notes on them too.

    Each takes the place of a master of its own size, or of its shape and much smaller.
    """
    draft = Draft(ad_file)
    notes = add_masters(draft, paths)
    return draft.finished(), notes


def without_master(ad_file: Path, master: str) -> list[Correction]:
    """Take one of several masters out. Its artwork stays."""
    draft = Draft(ad_file)
    draft.check_has(master, [])
    remove_master(draft, master)
    return draft.finished()
