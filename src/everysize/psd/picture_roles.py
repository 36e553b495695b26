"""Which layers are the logo, the product and other pictures that must stay whole."""

from collections.abc import Iterator

from psd_tools.api.layers import Layer, SmartObjectLayer

from everysize.model.geometry import Box
from everysize.psd.leaves import Leaf, around, share_inside
from everysize.psd.originals import holds_text
from everysize.psd.parts import Part
from everysize.psd.sheet import ancestors
from everysize.psd.text_roles import TEXT_ROLES
from everysize.psd.words import named_role

_MOST = {"logo": 0.3, "product": 0.9}  # of the canvas: a larger layer of that name is scenery


def named_pictures(free: list[Leaf], canvas: Box) -> Iterator[Part]:
    """Layers and whole groups that their names pick out. Only a logo takes its text with it."""
    owners: dict[int, tuple[str, list[Leaf]]] = {}
    for leaf in free:
        if found := _owner(leaf.layer):
            owners.setdefault(id(found[1]), (found[0], []))[1].append(leaf)
    for role, members in sorted(owners.values(), key=lambda owner: -around(owner[1]).area):
        leaves = tuple(leaf for leaf in members if role == "logo" or not leaf.is_text)
        if not leaves or around(leaves).area > _MOST.get(role, 0.5) * canvas.area:
            continue
        if role in ("logo", "product"):
            yield Part(role, "its name", leaves)
        elif not any(o.is_text and share_inside(o.box, around(leaves)) > 0.5 for o in free):
            name = "sticker" if role == "badge" else f"{role}-picture"
            yield Part(name, "its name, and it has no live text", leaves, required=role != "badge")


def likely_product(free: list[Leaf], canvas: Box) -> Part | None:
    """The largest cut-out photo that stands clear of the canvas's edges, with its shadows."""
    cutouts = [
        leaf
        for leaf in _unnamed(free, canvas)
        if leaf.is_photo
        and 0.25 < leaf.solidity < 0.93
        and leaf.box.area > 0.05 * canvas.area
        and not any(_pops_out(leaf, other, canvas) for other in free if other is not leaf)
    ]
    if not cutouts:
        return None
    main = max(cutouts, key=lambda leaf: leaf.box.area * leaf.solidity)
    reach = main.box.grown(0.2 * max(main.box.width, main.box.height))
    company = (
        leaf
        for leaf in _unnamed(free, canvas)
        if leaf.box.overlaps(main.box) and (leaf in cutouts or share_inside(leaf.box, reach) > 0.95)
    )
    return Part("product", "a cut-out photo", tuple(company))


def likely_marks(free: list[Leaf], canvas: Box) -> Iterator[Part]:
    """Flat artwork that looks like lettering or a logo, the likeliest logo first."""
    marks = [leaf for leaf in _unnamed(free, canvas) if _is_mark(leaf, canvas)]
    for leaf in sorted(marks, key=lambda one: (not _is_placed(one), not _in_corner(one, canvas))):
        yield Part("logo", "flat artwork that looks like one", (leaf,))
    for leaf in _unnamed(free, canvas):
        if leaf not in marks and leaf.box.area < 0.5 * canvas.area and holds_text(leaf.layer):
            yield Part("picture", "a smart object with text in it", (leaf,))


def _owner(layer: Layer) -> tuple[str, Layer] | None:
    """The outermost logo or product that a layer is in, or else its nearest name."""
    named = [(role, one) for one in (layer, *ancestors(layer)) if (role := named_role(one))]
    if logos := [pair for pair in named if pair[0] == "logo"]:
        return logos[-1]
    if named and named[0][0] == "product":
        return [pair for pair in named if pair[0] == "product"][-1]
    return named[0] if named and named[0][0] in TEXT_ROLES else None


def _unnamed(free: list[Leaf], canvas: Box) -> list[Leaf]:
    """Pictures that no edge cuts, and that no name calls background."""
    return [
        leaf
        for leaf in free
        if not leaf.is_text
        and _is_uncut(leaf, canvas)
        and "background" not in map(named_role, (leaf.layer, *ancestors(leaf.layer)))
    ]


def _is_uncut(leaf: Leaf, canvas: Box) -> bool:
    return leaf.box.within(canvas.grown(-1)) == leaf.box


def _pops_out(cutout: Leaf, other: Leaf, canvas: Box) -> bool:
    """A figure that breaks out of a photo at the canvas's edge is part of that photo."""
    is_framed = other.is_photo and other.box.area < 0.5 * canvas.area
    return is_framed and not _is_uncut(other, canvas) and share_inside(cutout.box, other.box) > 0.3


def _is_mark(leaf: Leaf, canvas: Box) -> bool:
    if leaf.is_photo or not 0.002 < leaf.box.area / canvas.area < 0.25:
        return False
    is_lettering = leaf.pieces >= 4 and 2 < leaf.box.width / leaf.box.height < 25
    is_drawn = leaf.pieces > 1 or leaf.colors > 1
    if _is_placed(leaf):
        return is_lettering or _in_corner(leaf, canvas)
    return leaf.solidity > 0.15 and (is_lettering or (is_drawn and _in_corner(leaf, canvas)))


def _is_placed(leaf: Leaf) -> bool:
    return isinstance(leaf.layer, SmartObjectLayer)


def _in_corner(leaf: Leaf, canvas: Box) -> bool:
    left, top, right, bottom = leaf.box.edges
    gaps = min(left, canvas.width - right), min(top, canvas.height - bottom)
    return max(gaps) < 0.1 * canvas.area**0.5
