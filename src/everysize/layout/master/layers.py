"""From a plan to a scene's layers, in the master's own painting order and the file's pixels."""

from collections.abc import Iterator

from msgspec.structs import replace

from everysize.layout.master.axes import MOST_FRINGE
from everysize.layout.master.items import Item
from everysize.layout.master.plan import Placed, Plan, Region, flipped
from everysize.layout.master.plates import Plate
from everysize.layout.master.prepared import PreparedMaster
from everysize.layout.master.scenery import blend, rims
from everysize.layout.master.slices import sliced, whole
from everysize.layout.master.views import View
from everysize.layout.master.whole import extensions
from everysize.layout.measure.canvas import Canvas
from everysize.model.design import TextElement
from everysize.model.geometry import Box, Matrix
from everysize.model.master import Part, touched_edges
from everysize.model.master_lettering import Align
from everysize.model.paint import Fade
from everysize.model.roles import ROLES
from everysize.model.scene import Contour, GroupLayer, ImageLayer, Layer, ShapeLayer

_EXCHANGE = Matrix(0, 1, 1, 0)  # of across and down
# How far from each end is not stretched, in shorter sides.
_CORNER_OF_CARD, _ROUND_CORNER_OF_CARD = 0.16, 0.4
_CORNER_OF_FRAME, _MOST_KEYLINE_GAIN = 0.25, 3
# Enlarged past these, pixels show as blocks, and are better blurred: by so many of them.
_BLOCKY_SCENERY, _DEFOCUS_OF_SCENERY, _BLOCKY_PHOTO, _DEFOCUS = 2.2, 2, 8, 0.9


def plan_layers(
    plan: Plan, views: dict[str, View], master: PreparedMaster, canvas: Canvas
) -> Iterator[Layer]:
    placed = {each.item.id: each for each in plan.placed if each.item.role != "subject"}
    for part in master.parts:
        surface = master.surfaces.get(part.id)
        if part.is_hidden:
            continue
        if part.id in placed:
            role = part.role if part.role in (*ROLES, "plate") else "image"
            layer = _within_band(
                item_layer(placed[part.id], master, canvas), placed[part.id], plan, canvas
            )
            yield replace(layer, id=part.id, role=role)
        elif part.id in plan.regions:
            layer = _backing_layer(part, plan, views, master, canvas)
            if plan.is_whole and isinstance(layer, ImageLayer):
                new = canvas.in_file(canvas.box)
                margins = extensions(part, layer.source, layer.box, master.canvas, new)
                layer = GroupLayer(layers=(*margins, layer))
            yield replace(layer, id=part.id, role=_backing_role(part))
        elif part.id in plan.decoration:
            layer = whole(part, surface, canvas.in_file(plan.decoration[part.id]))
            yield replace(layer, id=part.id, role="decoration")
        elif part.role == "frame" and canvas.placement.content == "ad":
            yield replace(_frame_layer(part, master, canvas), id=part.id, role="border")


def _within_band(layer: Layer, placed: Placed, plan: Plan, canvas: Canvas) -> Layer:
    """A picture may have a margin in its band's colour, which would show beyond the band."""
    part = placed.item.part
    band = plan.regions.get(part.on or "")
    if band is None or plan.name == "master" or part.lettering or part.fixed_at:
        return layer
    box = canvas.in_file(band.box).snapped()
    if placed.item.is_picture and not placed.item.bleeds and part.box.area > 1.5 * part.body.area:
        box = box.within(canvas.in_file(placed.box.grown(0.04 * placed.box.width))).snapped()
    return layer if box.holds(layer.box) else replace(layer, clip=Contour(box=box))


def _backing_role(part: Part) -> str:
    if part.is_scenery:
        return "backdrop"
    return {"photo": "photo", "ground": "backdrop"}.get(part.role, "panel")


def item_layer(placed: Placed, master: PreparedMaster, canvas: Canvas) -> Layer:
    item, way, zoom = placed.item, placed.way, placed.zoom * canvas.scale
    body = canvas.in_file(placed.box_of(way.main))
    if item.copy and way.setting:
        main = item.copy.layer(
            way.setting, body, _label_alignment(item) if item.has_plate else placed.align
        )
    else:
        main = whole(item.part, master.surfaces.get(item.id), body)
    below, above = [], []
    for part, box in zip(item.companions, way.companions, strict=True):
        if part.is_hidden:
            continue
        surface, box = master.surfaces.get(part.id), canvas.in_file(placed.box_of(box))
        layer = sliced(part, surface, box, zoom, Plate.of(part, surface, item.part.body).middle)
        if part.role == "decoration":
            above.append(replace(layer, id=part.id, role="decoration"))
        else:
            below.append(replace(_filled(layer, item.part), id=part.id, role="plate"))
    if not below and not above:
        return main
    return GroupLayer(layers=(*below, replace(main, id="", role=""), *above))


def _label_alignment(label: Item) -> Align:
    element, lettering = label.part.element, label.part.lettering
    stated = element.align if isinstance(element, TextElement) else None
    return stated or (lettering.align if lettering else None) or "center"


def _filled(plate: Layer, label: Part) -> Layer:
    """In the colour that the ad file states, if it does."""
    if isinstance(label.element, TextElement) and label.element.fill:
        return ShapeLayer(contour=Contour(box=plate.box), fill=label.element.fill, mask=plate)
    return plate


def _middle_of_card(card: Part, master: PreparedMaster) -> Box:
    """As much as its corners allow, so that a gradient on it stays even."""
    side = min(card.body.width, card.body.height)
    corner = master.backing(card).on_master(Box(card.body.x, card.body.y, side / 2, side / 16))
    is_very_round = corner[2, 3] < 0.9 * corner[-1, 3]
    return card.body.grown(-side * (_ROUND_CORNER_OF_CARD if is_very_round else _CORNER_OF_CARD))


def _backing_layer(
    part: Part, plan: Plan, views: dict[str, View], master: PreparedMaster, canvas: Canvas
) -> Layer:
    surface, region, view = master.surfaces.get(part.id), plan.regions[part.id], views[part.id]
    box = canvas.in_file(region.box)
    if box != part.body:
        box = box.snapped()
    if surface is None:
        return whole(part, None, box)
    if part.role == "card":
        zoom = plan.zoom if plan.name == "master" else master.card_zoom(part, plan.zoom, canvas)
        return sliced(part, surface, box, zoom * canvas.scale, _middle_of_card(part, master))
    if part.role == "band":
        return _band_layer(part, region._replace(box=box), plan, master, canvas)
    source = view.window.laid_on(surface.ink)
    if view.is_turned:
        return ImageLayer(file=part.file, source=source, box=flipped(box), transform=_EXCHANGE)
    mask = None
    if part.id == master.parted_id and master.hides_ground(part):
        mask = _blend(part, plan, views, master, canvas)
    zoom = 1 if surface.stays_sharp else box.width / source.width
    # Enlarged, the patches that fill a flat ad's holes would show.
    is_backdrop = part.is_scenery or (
        master.is_flat and part.role == "photo" and not master.backing(part).subject_box
    )
    is_defocused = zoom > (_BLOCKY_SCENERY if is_backdrop else _BLOCKY_PHOTO)
    defocus = _DEFOCUS_OF_SCENERY if is_backdrop else _DEFOCUS
    blur = defocus * zoom if is_defocused and not part.stretches else 0
    return ImageLayer(file=part.file, source=source, box=box, mask=mask, blur=blur)


def _blend(
    photo: Part, plan: Plan, views: dict[str, View], master: PreparedMaster, canvas: Canvas
) -> Fade | None:
    around = {
        each.id: canvas.in_file(plan.regions[each.id].box)
        for each in master.sceneries
        if each.id in plan.regions
    }
    if not around:
        return None
    panel, beyond = canvas.in_file(plan.regions[photo.id].box).snapped(), []
    for rim in rims(panel):
        id = max(around, key=lambda id: around[id].within(rim).area)
        beyond.append(master.backing(master.by_id[id]).under(rim, around[id], views[id])[:, :3])
    return blend(master.backing(photo), views[photo.id], panel, Box.around(around.values()), beyond)


def _band_layer(
    part: Part, region: Region, plan: Plan, master: PreparedMaster, canvas: Canvas
) -> Layer:
    """Its solid part is stretched, and its shaped edge faces the rest of the ad as it did."""
    box, whole_file = region.box, canvas.in_file(canvas.box)
    if region.is_turned:
        box, whole_file = flipped(box), flipped(whole_file)
    axis = 1 if master.spans_width(part) else 0
    zoom = box[3 - axis] / part.body[3 - axis]
    fringe = part.box.within(master.canvas)[axis + 2] - part.body[axis + 2]
    if fringe > 1 and box != part.body:
        # In the master's arrangement, it must still reach under whatever lay on it.
        least = plan.zoom * canvas.scale if plan.name == "master" else 0
        zoom = max(min(zoom, MOST_FRINGE * whole_file[axis + 2] / fringe), least)
    layer = sliced(part, master.surfaces[part.id], box, zoom, part.body)
    ends = {"top", "bottom"} if axis else {"left", "right"}
    was, now = touched_edges(part.body, master.canvas) & ends, touched_edges(box, whole_file) & ends
    transform = None
    if len(was) == len(now) == 1 and was != now:
        x, y = box.centre
        transform = Matrix(d=-1, f=2 * y) if axis else Matrix(a=-1, e=2 * x)
    if region.is_turned:
        transform = transform.then(_EXCHANGE) if transform else _EXCHANGE
    return replace(layer, transform=transform)


def _frame_layer(part: Part, master: PreparedMaster, canvas: Canvas) -> Layer:
    old, new = master.canvas, canvas.in_file(canvas.box)
    zoom = min(new.width / old.width, new.height / old.height)
    if part.body == old:  # a keyline stays a line, and never fades to a tint
        zoom = max(zoom, min(canvas.scale, _MOST_KEYLINE_GAIN * zoom))
    middle = part.body.grown(-min(_CORNER_OF_FRAME * min(part.body[2:]), 0.4 * min(new[2:]) / zoom))
    body = Box.between(
        part.body.x * zoom,
        part.body.y * zoom,
        new.right - (old.right - part.body.right) * zoom,
        new.bottom - (old.bottom - part.body.bottom) * zoom,
    )
    return sliced(part, master.surfaces.get(part.id), body, zoom, middle)
