"""A layer in another role, with the id and the keys that go with that."""

from msgspec.structs import replace

from everysize.errors import InputError
from everysize.masters.corrections import elements, losses, names
from everysize.masters.corrections.artwork import with_artwork
from everysize.masters.corrections.copy import as_copy
from everysize.masters.corrections.counterparts import counterparts
from everysize.masters.corrections.draft import Draft, Layers
from everysize.masters.corrections.main_image import settle_main_image
from everysize.masters.corrections.records import store_lettering
from everysize.model.ad import MasterLayer
from everysize.model.geometry import Box
from everysize.model.master import (
    BACKING_ROLES,
    CONTENT_ROLES,
    COPY_ROLES,
    EDGES,
    MASTER_ROLES,
    touched_edges,
)
from everysize.model.roles import NAMED_ROLES
from everysize.read.master_keys import MAIN_IMAGE

_CARRIERS = ("photo", "band", "card", "plate")  # roles that are fitted round what lies on them
_LIES_ON = 0.8  # of a layer's body: the least that is over what it lies on


def give_role(draft: Draft, master: str, id: str, role: str) -> None:
    if role not in MASTER_ROLES:
        raise InputError("There is no such role. Choose one from the list.")
    layer = draft.masters[master].layers[id]
    is_named = role not in NAMED_ROLES or id == role
    if layer.role == role and is_named:
        return
    if fault := _fault(layer, role, draft.canvas(master)):
        raise InputError(fault)
    chosen = {
        name: its_id
        for name, its_id in counterparts(draft.masters, master, id).items()
        if not _fault(draft.masters[name].layers[its_id], role, draft.canvas(name))
    }
    for name, its_id in chosen.items():
        layers = draft.masters[name].layers
        _check_nothing_is_lost(draft, its_id, layers[its_id], role)
        if its_id != id:  # it is about to share this one's id
            losses.check_is_shared(draft.ad, its_id, layers[its_id], id)
        layers[its_id] = _in_role(draft, name, layers[its_id], role)
        _settle_what_lies_on(layers, its_id)
    _rename(draft, master, chosen, role)
    for name in chosen:
        settle_main_image(draft, name)


def _fault(layer: MasterLayer, role: str, canvas: Box) -> str | None:
    """Why it could not keep its place in that role."""
    edges = touched_edges(Box(*(layer.body or layer.box)), canvas)
    if role == "ground" and len(edges) < len(EDGES):
        return "A background fills the whole ad, and this piece does not. Try a band or a card."
    return None


def _check_nothing_is_lost(draft: Draft, id: str, layer: MasterLayer, role: str) -> None:
    if id == MAIN_IMAGE or (role in COPY_ROLES) != (layer.role in COPY_ROLES):
        losses.check_is_as_imported(draft.ad, id, layer)
    if id == MAIN_IMAGE and layer.role == "photo":
        losses.check_view_is_as_imported(draft.ad)
    if layer.role == "ground":
        losses.check_ad_lacks(draft.ad, ("background",), "the background")


def _in_role(draft: Draft, master: str, layer: MasterLayer, role: str) -> MasterLayer:
    if role not in ("ground", "band", "card"):  # only those may be a bare colour
        layer = with_artwork(draft, master, layer)
    layer = replace(
        layer,
        role=role,
        on=None if role in ("ground", "frame") else layer.on,
        words=layer.words if role in BACKING_ROLES else (),
        stretches=layer.stretches and role not in (*CONTENT_ROLES, "photo"),
    )
    if role not in COPY_ROLES:
        store_lettering(draft, layer)
        return replace(layer, lettering=None)
    return layer if layer.lettering else as_copy(draft, master, layer)


def _settle_what_lies_on(layers: Layers, id: str) -> None:
    """It takes up what is over it if it can now carry that, and hands down what it cannot."""
    layer = layers[id]
    body, ids = Box(*(layer.body or layer.box)), list(layers)
    for other_id, other in layers.items():
        other_body = Box(*(other.body or other.box))
        is_over = ids.index(other_id) > ids.index(id) and (
            other_body.within(body).area >= _LIES_ON * other_body.area
        )
        is_rider = other.role in (*CONTENT_ROLES, "plate") and other_id != layer.on
        if other.on == id and not _can_carry(layer, other):
            layers[other_id] = replace(other, on=layer.on)
        elif layer.role in _CARRIERS and is_rider and is_over and other.on == layer.on:
            layers[other_id] = replace(other, on=id)
    if layer.on and not _can_carry(layers[layer.on], layer):
        layers[id] = replace(layer, on=layers[layer.on].on)


def _can_carry(below: MasterLayer, above: MasterLayer) -> bool:
    if below.role in COPY_ROLES:
        return above.role == "decoration"  # its rule or its icon
    if below.role == "plate":
        return above.role in (*CONTENT_ROLES, "decoration")
    return below.role not in ("ground", "decoration", "frame")


def _rename(draft: Draft, master: str, chosen: dict[str, str], role: str) -> None:
    """`chosen` is the layer's id in each master. Whatever had its new id makes way."""
    old = chosen[master]
    new = _id_for(draft, old, role)
    # By master, from old ids to new ones.
    renames = {name: {chosen[name]: new} if name in chosen else {} for name in draft.masters}
    moves = {old: new}
    if new != old and new in draft.ids:
        lesser = names.lesser_role(role)
        spare = names.further_id(draft, lesser)
        displaced = _displaced(draft, master, chosen, new)
        for name, id in displaced.items():
            renames[name][id] = spare
            layers = draft.masters[name].layers
            layers[id] = replace(layers[id], role=names.lesser_role(layers[id].role))
        is_added = not any(new in each.layers for each in draft.masters.values())
        if new in displaced.values() or (is_added and elements.has_new_content(draft.ad, new)):
            moves[new] = spare
    kept = {
        id
        for name, each in draft.masters.items()
        for id in moves.keys() & each.layers.keys() - renames[name].keys()
    }
    for name, each in draft.masters.items():
        each.layers = names.renamed(each.layers, renames[name])
    if new != old:
        elements.move_tables(draft.ad, moves, kept)
    for id in {id for each in renames.values() for id in each} - {*moves, *moves.values()}:
        if not any(id in each.layers for each in draft.masters.values()):
            elements.forget(draft.ad, id, heir=new)


def _id_for(draft: Draft, id: str, role: str) -> str:
    if role in NAMED_ROLES:
        return role
    is_named_for_it = id.rstrip("-0123456789") == role
    if is_named_for_it or (id == MAIN_IMAGE and role in ("ground", "photo")):
        return id
    return names.further_id(draft, role)


def _displaced(draft: Draft, master: str, chosen: dict[str, str], id: str) -> dict[str, str]:
    """By master, the layer that has that id and must give it up."""
    holders = [name for name, each in draft.masters.items() if id in each.layers]
    same = counterparts(draft.masters, master, id) if master in holders else {}
    return {
        name: id
        for name in holders
        if chosen.get(name) != id and (name in chosen or same.get(name) == id)
    }
