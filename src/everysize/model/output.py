"""What comes of one size: a file's bytes, or the reason that there are none."""

from dataclasses import dataclass, field

from everysize.model.design import Notice
from everysize.model.layout import Layout
from everysize.model.placement import Placement


@dataclass(frozen=True)
class Output:
    placement: Placement
    variant: str | None
    lang: str | None
    layout: Layout = field(repr=False)
    format: str
    data: bytes = field(repr=False)

    @property
    def warnings(self) -> tuple[Notice, ...]:
        return self.layout.warnings

    def _repr_jpeg_(self) -> bytes | None:
        return self.data if self.format == "jpg" else None

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None


@dataclass(frozen=True)
class Failure:
    placement: Placement
    variant: str | None
    message: str


def label(result: Output | Failure) -> str:
    """As messages name it: "google/300x250", or "google/300x250 (de)"."""
    return result.placement.name + (f" ({result.variant})" if result.variant else "")
