"""What layout knows about a photo. Boxes are fractions of it, and grids cover all of it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from everysize.model.color import Color, luminance, oklab
from everysize.model.geometry import Box
from everysize.model.matte import Matte

GRID = 96  # cells across the photo, and down it
REACH = 0.5  # how far past each edge the backdrop is worked out, as a share of the photo
WHOLE_PHOTO = Box(0, 0, 1, 1)
_PLAIN = 0.5  # the plainness from which a backdrop counts as a wall
_ODD_CELLS = 4  # of an edge, that may differ unseen
_CLEAR = 0.5  # the confidence from which the map has more than a vague idea


class Guess(NamedTuple):
    box: Box  # that the whole subject may have
    weight: float  # those of a photo's guesses add up to 1
    slack: float  # the share of the box that must be lost before the subject surely is


@dataclass(frozen=True)
class Subject:
    mask: np.ndarray  # (GRID, GRID) in 0..1; with no subject, how interesting each cell is
    parts: tuple[Box, ...]  # largest first; none in a landscape or a texture
    heads: tuple[Box, ...]  # the main people's, tallest first
    confidence: float  # 0..1
    guesses: tuple[Guess, ...] = ()  # the widest first; none if the user has marked it
    fringe: np.ndarray | None = None  # (GRID, GRID) booleans: what the map sees, however faintly
    is_portrait: bool = False  # it is about its faces, and so may lose its bodies
    keep: tuple[Box, ...] = ()
    avoid: tuple[Box, ...] = ()

    @property
    def box(self) -> Box | None:
        return Box.around(self.parts) if self.parts else None

    @property
    def is_unclear(self) -> bool:
        """It may as well be scenery, so there is no telling how a crop could go wrong."""
        return bool(self.parts) and self.confidence < _CLEAR and not self.is_portrait


@dataclass(frozen=True)
class Analysis:
    width: int
    height: int
    subject: Subject
    colors: np.ndarray  # (GRID, GRID, 3): each cell's mean colour,
    lightest: np.ndarray  # its lightest,
    darkest: np.ndarray  # and its darkest
    busyness: np.ndarray  # (GRID, GRID): 0 on a plain wall, about 1 on foliage, more on a cord
    backdrop: np.ndarray  # (GRID, GRID, 3): the ground without the subject, and REACH beyond
    # (4, GRID): how badly each cell of the left, top, right and bottom edge extends. About 0 on a
    # plain wall, 1 on foliage, and over 30 where the edge cuts the subject.
    edges: np.ndarray
    alpha: np.ndarray | None  # (GRID, GRID), for a cut-out
    plainness: float  # 1 for a studio wall or a cut-out, 0 for a scene
    stays_sharp: bool  # at any size: a drawing, or a bare colour or gradient
    matte: Matte | None = None  # if it was cut out here
    declined: str = ""  # or why it could not be, as a clause
    has_photo: bool = True

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def aspect(self) -> float:
        return self.width / self.height

    @classmethod
    def of_no_photo(cls) -> "Analysis":
        """A blank white one, so that layout has no special case for an ad of type alone."""
        nothing = np.zeros((GRID, GRID), np.float32)
        white = np.full((GRID, GRID, 3), 255, np.uint8)
        return cls(
            GRID,
            GRID,
            subject=Subject(nothing, parts=(), heads=(), confidence=0),
            colors=white,
            lightest=white,
            darkest=white,
            busyness=nothing,
            backdrop=white,
            edges=np.zeros((4, GRID), np.float32),
            alpha=None,
            plainness=1,
            stays_sharp=True,
            has_photo=False,
        )

    @cached_property
    def uneven_edges(self) -> np.ndarray:
        """(4,): how much the backdrop's colour varies along each edge, as a distance in Oklab.

        A horizon, a floor or a vignette ends in a smudge where it is carried on.
        """
        start = round(GRID * REACH / (1 + 2 * REACH))
        own = self.backdrop[start:-start, start:-start]
        rims = oklab(np.stack([own[:, 0], own[0], own[:, -1], own[-1]]))
        apart = np.linalg.norm(rims - median(rims, axis=1)[:, None], axis=2)
        return np.sort(apart, axis=1)[:, -_ODD_CELLS].astype(np.float32)

    @property
    def is_cutout(self) -> bool:
        return self.alpha is not None

    @property
    def is_plain(self) -> bool:
        return self.plainness > _PLAIN

    def without_subject(self) -> "Analysis":
        """For a photo that is only the backdrop of a product."""
        subject = replace(self.subject, parts=(), heads=(), guesses=(), is_portrait=False)
        return replace(self, subject=subject)


class ProductOutline(NamedTuple):
    box: Box | None  # None if no product was found
    cut: tuple[bool, ...] = (False,) * 4  # whether it runs off the left, top, right and bottom
    ground: Color | None = None  # the one flat colour that it stands on
    is_blank: bool = False  # the whole photo is one colour


@dataclass(frozen=True, eq=False)
class Artwork:
    """A logo or another image element."""

    path: str
    ink: Box  # the part that is not transparent, in its own pixels
    outline: np.ndarray  # (n, 3): a sample of the colours that meet the ground
    colors: np.ndarray  # (n, 3): a sample of all its colours
    is_vector: bool
    has_own_ground: bool  # a mark on a plate, which reads even where the plate does not
    matte: Matte | None = None  # if it was cut out here
    declined: str = ""  # or why it could not be, as a clause

    @property
    def aspect(self) -> float:
        return self.ink.width / self.ink.height

    @cached_property
    def outline_luminance(self) -> np.ndarray:
        """(n,)"""
        return luminance(self.outline)

    @cached_property
    def outline_hues(self) -> np.ndarray:
        """(n, 2): Oklab's a and b."""
        return oklab(self.outline)[:, 1:]


def head_of(face: Box) -> Box:
    """A face runs from brow to chin; a head has hair, ears and a little neck too."""
    x, y, width, height = face
    head = Box(x - 0.2 * width, y - 0.36 * height, 1.4 * width, 1.46 * height)
    return head.within(WHOLE_PHOTO)


def median(values: np.ndarray, axis: int = 0) -> np.ndarray:
    """`np.median` of floats imports numpy's masked arrays, which adds 2% to a whole command."""
    count = values.shape[axis]
    return np.sort(values, axis).take([(count - 1) // 2, count // 2], axis).mean(axis)
