"""A layout that takes fewer bytes, for one that is over its placement's cap."""

from collections.abc import Collection
from dataclasses import replace

from msgspec.structs import replace as with_fields

from everysize.model.layout import Layout
from everysize.model.scene import ImageLayer, Layer

PHOTOS = ("photo",)
MASTER_PICTURES = ("photo", "backdrop", "image", "product")  # a ground may be as busy as a photo


def softened(layout: Layout, blur: float, roles: Collection[str]) -> Layout:
    """Only the pictures of those roles, so that the type stays crisp. `blur` is in pixels."""

    def soft(layer: Layer) -> Layer:
        if isinstance(layer, ImageLayer) and layer.role in roles:
            return with_fields(layer, blur=blur)
        return layer

    layers = tuple(map(soft, layout.scene.layers))
    return replace(layout, scene=with_fields(layout.scene, layers=layers))


def undecorated(layout: Layout) -> Layout:
    """Decoration goes first when bytes run out, as it does when room does."""
    gone = tuple(layer.id for layer in layout.scene.layers if layer.role == "decoration")
    layers = tuple(layer for layer in layout.scene.layers if layer.role != "decoration")
    return replace(
        layout, scene=with_fields(layout.scene, layers=layers), dropped=layout.dropped + gone
    )
