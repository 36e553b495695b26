"""How much carving accepts. docs/limits.md lists these for users."""

import operator

from everysize.errors import InputError

SIDE = 16_000  # of the photo and of the result; the weights in finder.py rely on it
PIXELS = 64_000_000
GROWTH = 4  # times the photo's width or height
WORK = 300_000_000_000  # seams times the pixels that each is sought in
WINDOW = 31
SIGMA = (1, 128)


def whole_size(size: tuple[int, int]) -> tuple[int, int]:
    try:
        width, height = map(operator.index, size)
    except (TypeError, ValueError):
        width = height = 0
    if min(width, height) < 1:
        raise InputError(f"{size} is not a size. Give a width and a height of 1 pixel or more.")
    return width, height


def check_size(size: tuple[int, int], what: str) -> None:
    if max(size) > SIDE or size[0] * size[1] > PIXELS:
        raise InputError(
            f"{what} is {size[0]}x{size[1]} pixels; carving takes up to {SIDE:,} a side and "
            f"{PIXELS // 10**6} megapixels. Use a smaller one."
        )


def check_job(photo: tuple[int, int], target: tuple[int, int], shrink: int) -> None:
    """`shrink` is how many times smaller the copy is in which seams are sought."""
    pairs = list(zip(photo, target, strict=True))
    if any(new > GROWTH * old for old, new in pairs):
        raise InputError(
            f"{target[0]}x{target[1]} is too large for a {photo[0]}x{photo[1]} photo: carving "
            f"makes a side at most {GROWTH} times longer. Scale the photo up first."
        )
    largest = max(pairs[0]), max(pairs[1])
    check_size(largest, "the largest stage of this carving")
    seams = sum(abs(new - old) for old, new in pairs)
    check_work(seams // shrink, largest[0] * largest[1] // shrink**2)


def check_work(seams: int, pixels: int) -> None:
    if seams * pixels > WORK:
        raise InputError(
            f"finding {seams:,} seams in {pixels / 1e6:.0f} megapixels is past carving's limit. "
            "Use --fast (except to remove an object), or scale the photo down first."
        )
