"""An ad file while it is being corrected, and what then differs from the file."""

import json
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import msgspec

from everysize import limits
from everysize.errors import InputError
from everysize.masters.corrections import elements
from everysize.masters.corrections.spoken import spoken_scope
from everysize.masters.folder import ImportFolder
from everysize.model.ad import Ad, MasterLayer
from everysize.model.geometry import Box
from everysize.model.placement import Placement
from everysize.read.ad_file import AdReader, checked, converted, key_name
from everysize.read.design import Designs
from everysize.read.files import read_document
from everysize.read.master_keys import Masters, scopes
from everysize.read.overrides import Document, element_tables

Layers = dict[str, MasterLayer]  # by id, in painting order


class Correction(NamedTuple):
    path: tuple[str, ...]  # of keys, as the ad file would have them with no shorthand
    value: Any  # plain JSON. None removes the key, and a dict replaces the whole table.


class Draft:
    """Change `ad` and `masters`, then call `finished`. Paths stay as the ad file has them.

    `ad` lacks the words and files that the import copied to its top from the layers. They are
    stated again at the end, so whatever it does hold is a person's own.
    """

    def __init__(self, ad_file: Path) -> None:
        self.folder = ad_file.absolute().parent
        typed = read_document(ad_file, "ad file")
        self._kit = {key: value for key, value in typed.items() if key_name(key) == "extends"}
        own = {key: value for key, value in typed.items() if key not in self._kit}
        spelt_out = AdReader(lambda _, path: path).document(own, self.folder, "the ad")
        ad = converted(spelt_out, Ad, "the ad")
        self._before = _plain(ad)
        self.masters: Masters = ad.masters or {}
        self.ad: Document = _plain(msgspec.structs.replace(ad, masters=None))
        self._imported = elements.take_imported(self.ad, self.masters)
        self.new_files = ImportFolder(self.folder)

    def check_has(self, master: str, ids: Iterable[str]) -> None:
        if master not in self.masters:
            raise InputError("This ad has no design in that size. Choose another.")
        if not set(ids) <= set(self.masters[master].layers):
            raise InputError("That piece is no longer in the design. Choose it again.")

    def canvas(self, master: str) -> Box:
        return Box(0, 0, *self.masters[master].size)

    @property
    def ids(self) -> set[str]:
        """Of every master's layers, and of everything else that the ad speaks of."""
        stated = {id for scope in scopes(self.ad) for id, _ in element_tables(scope)}
        return stated.union(*(master.layers for master in self.masters.values()))

    def store(self, master: str, name: str, data: bytes) -> str:
        """The path of a new file, which `finished` writes beside the master's other artwork."""
        images = (layer.image for layer in self.masters[master].layers.values())
        beside = PurePosixPath(next(filter(None, images), "").replace("\\", "/"))
        return self.new_files.add(str(beside.parent / name), data)

    def finished(self) -> list[Correction]:
        """Raises, and writes nothing, if the ad would no longer be valid."""
        elements.state_imported(self.ad, self.masters, self._imported)
        after = self.ad | {"masters": _plain(self.masters)}
        is_crowded = any(len(each.layers) > limits.MASTER_LAYERS for each in self.masters.values())
        if is_crowded or len(after.get("elements", ())) > limits.ELEMENTS:
            raise InputError("That would make more pieces than an ad can have. Group some first.")
        self._check(after)
        self.new_files.write_artwork()
        return list(_differences((), self._before, after))

    def _check(self, document: Document) -> None:
        """Such as for the font of copy that is now a picture, or the place of what is a band."""
        where = ""
        try:
            whole = AdReader().document(document | self._kit, self.folder, "the ad")
            designs = Designs(checked(whole, "the ad"))
            sizes = [master.size for master in self.masters.values()]
            for fix, variant in product([None, *sorted(designs.fix_keys)], designs.variants):
                where = spoken_scope(variant, fix)
                for width, height in sizes:
                    designs.placed(variant, Placement(name=fix or "", width=width, height=height))
        except InputError as error:
            raise InputError(
                f"That does not go with something that you have changed{where or ' in this ad'}, "
                "such as a colour, a font or a place. Put it back first."
            ) from error


def _plain(value: object) -> Any:
    """As JSON has it, with whole numbers as such."""

    def number(typed: str) -> float:
        return int(float(typed)) if float(typed).is_integer() else float(typed)

    return json.loads(msgspec.json.encode(value), parse_float=number)


def _differences(path: tuple[str, ...], before: Any, after: Any) -> Iterator[Correction]:
    are_tables = isinstance(before, dict) and isinstance(after, dict)
    is_ordered = path[:1] == ("masters",) and (not path[1:] or path[2:] == ("layers",))
    if is_ordered and list(before) != list(after):
        yield Correction(path, after)
    elif are_tables and path[-1:] != ("lettering",):
        for key in before | after:
            yield from _differences((*path, key), before.get(key), after.get(key))
    elif before != after:
        yield Correction(path, after)
