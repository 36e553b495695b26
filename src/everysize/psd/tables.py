"""A part as a table of the ad file."""

from typing import Any

from everysize import limits
from everysize.errors import InputError
from everysize.model.geometry import Box
from everysize.psd.lettering import Copy, Run, Style
from everysize.psd.parts import Part
from everysize.psd.sentences import flowing

Table = dict[str, Any]


def table(part: Part, image: str | None, canvas: Box) -> Table:
    """`image` is the file of a part that is a picture."""
    x, y = part.box.centre
    size = part.copy.style.size if part.copy else part.box.height
    content = _text(part, part.copy) | _plate(part) if part.copy else {"image": image}
    place = {
        "at": [round(x / canvas.width, 3), round(y / canvas.height, 3)],
        "size": _within(size / canvas.height, 0.001, 1),
        "required": part.required or None,
    }
    return {key: value for key, value in (content | place).items() if value is not None}


def _text(part: Part, copy: Copy) -> Table:
    if len(copy.text) > limits.TEXT_LENGTH:
        raise InputError(
            f"the layer {part.leaves[0].layer.name!r} has {len(copy.text):,} characters; the limit "
            f"is {limits.TEXT_LENGTH:,}. Hide or shorten it."
        )
    base, runs = copy.style, flowing(copy.runs)
    is_upper = all(style.capitals for text, style in runs if text.strip())
    pieces = _merged([_run(run, base, is_upper) for run in runs])
    words = pieces[0] if len(pieces) == 1 and isinstance(pieces[0], str) else pieces
    # Line spacing is set by eye for one font's ascenders, and would not suit a stand-in.
    leading = base.face.installed and base.leading
    # A single line has no alignment of its own, and follows the headline's.
    is_aligned = part.role == "headline" or (copy.box.height > 1.6 * base.size and not part.plate)
    return {
        "now" if part.role == "price" else "text": copy.text if part.role == "price" else words,
        "font": base.face.installed,
        "weight": base.face.weight,
        "italic": base.face.italic or None,
        "color": base.color.hex,
        "align": copy.align if is_aligned else None,
        "case": "upper" if is_upper else None,
        "tracking": _within(base.tracking, -0.2, 1) or None,
        "leading": _within(leading, 0.7, 3) if leading else None,
    }


def _run(run: Run, base: Style, is_upper: bool) -> str | Table:
    """Only what sets it apart from its element."""
    text, style = run
    face, scale = style.face, _within(style.size / base.size, 0.3, 4)
    own = {
        "font": face.installed if face.installed != base.face.installed else None,
        "weight": face.weight if face.weight != base.face.weight else None,
        "italic": face.italic if face.italic != base.face.italic else None,
        "color": style.color.hex if style.color != base.color else None,
        "scale": round(scale, 2) if abs(scale - 1) > 0.1 else None,
        "strike": style.strike or None,
        "superscript": style.superscript or None,
    }
    text = text.upper() if style.capitals and not is_upper else text
    stated = {key: value for key, value in own.items() if value is not None}
    return {"text": text, **stated} if stated and text.strip() else text


def _merged(pieces: list[str | Table]) -> list[str | Table]:
    merged = pieces[:1]
    for piece in pieces[1:]:
        if isinstance(piece, str) and isinstance(merged[-1], str):
            merged[-1] += piece
        else:
            merged.append(piece)
    return merged


def _plate(part: Part) -> Table:
    plate = part.plate
    return {"fill": plate.color.hex, "radius": plate.radius or 0} if plate else {}


def _within(value: float, least: float, most: float) -> float:
    return round(min(max(value, least), most), 3)
