"""An `Ad` to the `Design` that one of its variants shows in one placement."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from everysize.errors import InputError, unknown
from everysize.model.ad import (
    Ad,
    Deliverable,
    Extra,
    Fix,
    Item,
    Logo,
    Product,
    Region,
    Text,
    Unset,
    Variant,
)
from everysize.model.color import Color
from everysize.model.design import (
    Design,
    Element,
    ImageElement,
    LookCues,
    Motion,
    Photo,
    ShapeElement,
    TextElement,
)
from everysize.model.geometry import Box
from everysize.model.look import DEFAULT_LOOK
from everysize.model.paint import Outline, Shadow
from everysize.model.placement import Placement
from everysize.model.roles import NAMED_ROLES, ROLES
from everysize.model.touch_ups import TouchUps
from everysize.read import master as master_tables
from everysize.read import master_keys, overrides
from everysize.read.ad_file import named_files
from everysize.read.colors import parse_color
from everysize.read.languages import untranslated
from everysize.read.looks import look_wish
from everysize.read.overrides import Document
from everysize.read.touch_ups import check_none_outside_fixes, touch_ups_in, without_touch_ups
from everysize.read.unicode_tables import tables
from everysize.read.wording import wordings

WEB_ADDRESS = re.compile(r"(?i)https?://[^\s/?#\\]+\S*")
_PRIORITY_OF_THE_REQUIRED = 100
_SHAPE_HEIGHT = 100  # any will do, since a shape is scaled
_SCRIPT_GROUPS = {
    "japanese": ("Hira", "Kana", "Hani"),
    "chinese": ("Hani", "Bopo"),
    "korean": ("Hang", "Hani"),
    "cjk": ("Hani", "Hira", "Kana", "Hang", "Bopo"),
}


class Designs:
    """Resolves an ad's variants and fixes. Placements that show the same design share one."""

    def __init__(self, ad: Ad) -> None:
        self._ad: Document = msgspec.to_builtins(ad)
        self._masters, self._source = ad.masters or {}, ad
        if self._masters:
            master_keys.check_layers(self._masters)
            master_keys.check_ids(self._masters, self._ad)
        self._variants = {
            name: overrides.as_variant(self._ad, name) for name in (None, *(ad.variants or ()))
        }
        for document in self._variants.values():
            check_none_outside_fixes(document)
        self._designs: dict[tuple[object, ...], Design] = {}

    @property
    def variants(self) -> list[str | None]:
        """None, which is the ad itself, then each variant's name."""
        return list(self._variants)

    @property
    def files(self) -> list[str]:
        return named_files(self._source)

    @property
    def output(self) -> Deliverable:
        return self._source.output or Deliverable()

    @property
    def fix_keys(self) -> set[str]:
        return {key for ad in self._variants.values() for key in ad.get("sizes", ())}

    def master(self, variant: str | None) -> Design:
        return self._design(variant, {}, next(iter(self._masters), None))

    def placed(
        self, variant: str | None, placement: Placement, trial: Document | None = None
    ) -> Design:
        """`trial` is one more fix, which outranks those of the ad file."""
        fix = self.fix(variant, placement)
        start = master_tables.nearest(self._masters, placement) if self._masters else None
        fix = overrides.overridden(fix, trial) if trial else fix
        return self._design(variant, without_touch_ups(fix), start)

    def fix(self, variant: str | None, placement: Placement) -> Document:
        """All of the variant's fixes that apply to the placement, as one."""
        return overrides.fix_for(self._document(variant), placement)

    def touch_ups(self, variant: str | None, placement: Placement) -> TouchUps | None:
        return touch_ups_in(self.fix(variant, placement))

    def document(self, variant: str | None, placement: Placement) -> Document:
        """The variant's keys, with its fixes for the placement laid over them."""
        return overrides.with_fix(self._document(variant), self.fix(variant, placement))

    def master_table(self, placement: Placement) -> Document | None:
        """The one of the ad's `[masters]` that the placement starts from, if it has any."""
        if not self._masters:
            return None
        return self._ad["masters"][master_tables.nearest(self._masters, placement)]

    def motion(self, variant: str | None, placement: Placement) -> Motion | None:
        """None if it is not to be animated. No `Design` holds this, as layout must not see it."""
        table = self.document(variant, placement).get("animate", False)
        if table is False:
            return None
        messages = table.get("messages")
        if messages is not None:
            messages = tuple(message for message in messages if message.strip())
        return Motion(table.get("preset"), table.get("seconds"), table.get("plays", 1), messages)

    @property
    def has_main_table(self) -> bool:
        return bool(self._ad.get("main"))

    def is_fixed(self, variant: str | None, placement: Placement, keys: set[str]) -> bool:
        """Whether a fix for the placement states any of the keys."""
        return not keys.isdisjoint(without_touch_ups(self.fix(variant, placement)))

    def variants_inherit(self, addition: Document, placement: Placement) -> bool:
        """Whether keys that are added outside any variant would change one in the placement."""

        def shown(variant: Document) -> Document:
            return overrides.with_fix(variant, overrides.fix_for(variant, placement))

        changed = overrides.overridden(self._ad, addition)
        return any(
            shown(overrides.as_variant(changed, name)) != shown(document)
            for name, document in self._variants.items()
            if name is not None
        )

    def _document(self, variant: str | None) -> Document:
        if variant not in self._variants:
            raise unknown("variant", str(variant), filter(None, self._variants))
        return self._variants[variant]

    def _design(self, variant: str | None, fix: Document, start: str | None) -> Design:
        """`start` names the one of the ad's `[masters]` to start from, if it has any."""
        key = variant, repr(fix), start
        if key not in self._designs:
            master = self._document(variant)
            document = overrides.overridden(master, fix)
            if start is not None:
                master_keys.check_keys(self._masters, master, document)
            design = _design(msgspec.convert(document, Variant), self._layers_shown(document))
            if start is not None:
                own = master_tables.master_design(self._masters, start, design, document, fix)
                design = replace(design, master=own)
            design = design.with_elements(_fixed(design.elements, master, fix))
            self._designs[key] = replace(
                design,
                cues=None if start else self._cues(variant, design, is_fixed=bool(fix)),
                on_master_photo=design.photo.image == self._ad.get("image"),
                notices=untranslated(self._ad, variant, document, design),
            )
        return self._designs[key]

    def _cues(self, variant: str | None, design: Design, is_fixed: bool) -> LookCues | None:
        """Those of the variant without its fixes. An offer is the whole campaign's, or no one's."""
        if is_fixed:
            return self.master(variant).cues
        cues = LookCues.of(design)
        if variant is not None:
            with suppress(InputError):  # only the variants may be complete
                cues = cues._replace(has_offer=LookCues.of(self.master(None)).has_offer)
        return cues

    def _layers_shown(self, document: Document) -> dict[str, bool]:
        """Whether each of the masters' layers shows, by id."""
        tables = dict(overrides.element_tables(document))
        ids = (id for master in self._masters.values() for id in master.layers)
        return {id: master_keys.is_shown(tables.get(id, {})) for id in ids}


def _design(ad: Fix, layers: dict[str, bool]) -> Design:
    if ad.image == "":
        raise InputError("the ad has an empty `image`. Name a photo, or remove the line.")
    if ad.lang and not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", ad.lang):
        raise InputError(f'lang: {ad.lang!r} is not a language code. Write one such as "de-CH".')
    if ad.click and not WEB_ADDRESS.fullmatch(ad.click):
        raise InputError(f"click: {ad.click!r} is not a web address. Start it with https://")
    palette = tuple(parse_color(v, f"palette.{name}") for name, v in (ad.palette or {}).items())
    keep, avoid = (
        tuple(_region(r, key) for r in getattr(ad, key) or ()) for key in ("keep", "avoid")
    )
    elements, withheld = _elements(ad, layers)
    is_backdrop = any(element.role == "product" for element in elements)
    cutout = None if ad.cutout and is_backdrop else ad.cutout  # there it is meant for the product
    return Design(
        layers=(Photo(ad.image or "", ad.focus, keep, avoid, ad.mask or None, cutout), *elements),
        withheld=withheld,
        lang=ad.lang.replace("_", "-") if ad.lang else None,
        click=ad.click or None,
        script_fonts=tuple(
            (code, font) for script, font in (ad.fonts or {}).items() for code in _scripts(script)
        ),
        look=look_wish(ad.look),
        background=_color(ad.background, "background", ad),
        palette=palette,
        compositions=tuple(ad.compositions or ()),
        arrangement=ad.arrangement or None,
        crop=_crop(Box(*ad.crop)) if ad.crop else None,
        wrap=ad.wrap or "balanced",
    )


def _region(numbers: Region, key: str) -> Box:
    box = Box(*numbers)
    if min(box.width, box.height) < 0.002 or max(box.right, box.bottom) > 1.02:
        raise InputError(
            f"{key}: {list(numbers)} is empty or leaves the photo. "
            "Give x, y, width and height as fractions of the photo."
        )
    return box.within(Box(0, 0, 1, 1))


def _crop(box: Box) -> Box:
    if min(box.within(Box(0, 0, 1, 1))[2:]) < 0.002:
        raise InputError(
            f"crop: {list(box)} holds none of the photo. "
            "Give x, y, width and height as fractions of it."
        )
    return box


def _color(typed: str | Unset | None, where: str, ad: Fix) -> Color | None:
    return parse_color(typed, where, ad.palette) if typed else None


def _scripts(name: str) -> tuple[str, ...]:
    if name.lower() in _SCRIPT_GROUPS:
        return _SCRIPT_GROUPS[name.lower()]
    letters = "".join(filter(str.isalpha, name)).title()
    for code, script in tables().script_names.items():
        if letters in (code, script.replace("_", "").title()):
            return (code,)
    if len(letters) == len("Hant") and letters in tables().english_names:  # a style of a script
        return (letters,)
    known = ("latin", "cyrillic", "greek", "arabic", "hebrew", "devanagari", "thai")
    raise unknown("script", name, (*known, *_SCRIPT_GROUPS), "[fonts]")


def _elements(ad: Fix, layers: dict[str, bool]) -> tuple[tuple[Element, ...], tuple[str, ...]]:
    """Those to show, and the ids of those that must go with a hidden one.

    `layers` says which layers of the ad's masters show, as they do if nothing is stated of them.
    """
    stated: dict[str, Item] = {role: item for role in NAMED_ROLES if (item := getattr(ad, role))}
    for id, extra in (ad.elements or {}).items():
        if id in NAMED_ROLES:
            raise InputError(f"[elements.{id}] has a role's name. Write [{id}], or rename it.")
        stated[id] = extra
    for id, item in stated.items():
        if item.needs and item.needs not in (*stated, *layers):
            raise unknown("element", item.needs, {*stated, *layers}, f"{id}.needs")
    elements = [_element(id, item, ad) for id, item in stated.items() if not item.hide]
    shown = {element.id: element for element in sorted(filter(None, elements), key=_painting_order)}
    withheld = []
    met = {None, *(id for id, shows in layers.items() if shows)}
    while orphan := next((e for e in shown.values() if e.needs not in (*met, *shown)), None):
        if orphan.required:
            raise InputError(
                f"{orphan.id} needs {orphan.needs}, which is hidden or empty. Show both or none."
            )
        withheld.append(shown.pop(orphan.id).id)
    return tuple(shown.values()), tuple(withheld)


def _painting_order(element: Element) -> int:
    """A product is lowest. The rest go as they are read, further ones in the file's own order."""
    if element.role == "product":
        return -1
    return list(ROLES).index(element.role if element.role in NAMED_ROLES else "text")


def _element(id: str, item: Item, ad: Fix) -> Element | None:
    """None if it has nothing to show."""
    image = item.image if isinstance(item, Extra | Product) else None
    is_shape = isinstance(item, Extra) and bool(item.shape) and item.text is None and not image
    role = id
    if id not in NAMED_ROLES:
        role = "image" if image or is_shape else "text"
    usual = ROLES[role].priority
    shared: dict[str, Any] = {
        "id": id,
        "role": role,
        "priority": (usual or _PRIORITY_OF_THE_REQUIRED)
        if item.priority is None
        else item.priority,
        "required": usual is None if item.required is None else item.required,
        "insisted": bool(item.required),
        "needs": item.needs,
        "rotation": item.rotation or 0,
        "opacity": item.opacity or 1,
        "shadow": _shadow(id, item, ad),
    }
    if is_shape:
        assert isinstance(item, Extra) and item.shape
        return ShapeElement(
            **shared,
            shape=item.shape,
            box=Box(0, 0, (item.aspect or 1) * _SHAPE_HEIGHT, _SHAPE_HEIGHT),
            radius=item.radius or 0,
            fill=_color(item.fill or item.color, f"{id}.fill", ad),
            outline=_outline(id, item, ad),
        )
    if isinstance(item, Logo):
        files = tuple(filter(None, (item.image, item.on_dark, item.on_light)))
        logo = ImageElement(
            **shared,
            files=files,
            corner=item.corner or None,
            clear_space=item.clear_space or 0,
            min_height=item.min_height or 0,
        )
        return logo if files else None
    if image or not isinstance(item, Text):
        cutout = None
        if isinstance(item, Product):
            cutout = ad.cutout if item.cutout is None else item.cutout
        return ImageElement(**shared, files=(image,), cutout=cutout) if image else None
    # The ad's own `color` is for text on the ad's ground.
    is_on_plate = DEFAULT_LOOK.text_style(role).on_plate or item.fill or item.shape
    color = ad.color if item.color is None and not is_on_plate else item.color
    text = TextElement(
        **shared,
        wordings=wordings(id, item, ad),
        color=_color(color, f"{id}.color", ad),
        align=item.align,
        tracking=item.tracking,
        outline=_outline(id, item, ad, shown_share=0.5),
        leading=item.leading,
        fill=_color(item.fill, f"{id}.fill", ad),
        shape=item.shape,
        radius=item.radius,
    )
    return text if text.wordings else None


def _shadow(id: str, item: Item, ad: Fix) -> Shadow | None:
    if not item.shadow:
        return None
    return Shadow(
        color=parse_color(item.shadow.color, f"{id}.shadow", ad.palette),
        opacity=item.shadow.opacity,
        offset=item.shadow.offset,
        blur=item.shadow.blur,
    )


def _outline(id: str, item: Text, ad: Fix, shown_share: float = 1) -> Outline | None:
    """Letters hide half of their outline, and the ad states the width that shows."""
    if not item.outline:
        return None
    color = parse_color(item.outline.color, f"{id}.outline", ad.palette)
    return Outline(paint=color, width=item.outline.width / shown_share)


def _fixed(elements: tuple[Element, ...], master: Document, fix: Document) -> tuple[Element, ...]:
    """A fix's `at` and `size` are orders about the canvas; the master's are only hints."""
    masters, fixes = dict(overrides.element_tables(master)), dict(overrides.element_tables(fix))
    result = []
    for element in elements:
        hint, order = masters.get(element.id, {}), fixes.get(element.id, {})
        if hint.get("width") or (order.get("width") and "at" not in order):
            raise InputError(
                f"{element.id}.width goes with an `at`, under [sizes.WxH]. Move it there."
            )
        if hint.get("size", 0) > 1:
            raise InputError(
                f"{element.id}.size is {hint['size']:g}, but on the master it is a fraction of the "
                "photo's height, such as 0.08. Set pixels under [sizes.WxH]."
            )
        at, fixed_at = (tuple(table["at"]) if table.get("at") else None for table in (hint, order))
        result.append(
            replace(
                element,
                at=at,
                size=hint.get("size") or None,
                fixed_at=fixed_at,
                fixed_size=order.get("size") or None,
                fixed_width=(order.get("width") or None) if fixed_at else None,
            )
        )
    return tuple(result)
