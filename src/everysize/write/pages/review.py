"""The review, for whoever made the ads: what changed since approval, then the worst first."""

from dataclasses import replace
from html import escape

from everysize.model.layout import Layout
from everysize.model.output import Failure, Output, label
from everysize.model.placement import Placement
from everysize.write.pages.markup import notes, page
from everysize.write.pages.media import File, ad_markup, image, media_of, replay_button
from everysize.write.pages.reasons import composition_in_words, drawbacks

_LEGEND = (
    '<label><input type="checkbox" id="why"> Show why each layout was chosen, and outline its '
    '<b class="subject">subject</b>, <b class="head">heads</b>, <b class="photo">photo</b> and '
    '<b class="element">elements</b></label>'
)


def review_page(outputs: list[Output], failed: list[Failure], advice: str = "") -> str:
    """`advice` is said once, in place of each warning's own, which is for an ad file's author."""
    if advice and (failed or any(output.warnings for output in outputs)):
        outputs, failed = _without_remedies(outputs, failed)
        advice = f"<p>{escape(advice)}</p>"
    else:
        advice = ""
    worst_first = sorted(outputs, key=lambda o: (-len(o.warnings), -sum(o.layout.score.values())))
    since_approval = [_lost(failure, failure.before) for failure in failed if failure.before]
    since_approval += [_changed(output, output.before) for output in worst_first if output.before]
    others = failures([failure for failure in failed if not failure.before])
    if rest := [_figure(output) for output in worst_first if not output.before]:
        others += f'<div class="ads">{"".join(rest)}</div>'
    body = f"<header><h1>Review</h1><p>{_totals(outputs, failed)}</p>{advice}{_LEGEND}</header>"
    if since_approval:
        body += (
            "<section><h2>Changed since approval</h2>"
            f'<div class="ads changes">{"".join(since_approval)}</div></section>'
        )
        others = others and f"<h2>The other sizes</h2>{others}"
    return page("Review", f"{body}<section>{others}</section>")


def failures(failed: list[Failure]) -> str:
    return notes("failure", (f"{label(failure)} failed: {failure.message}" for failure in failed))


def _without_remedies(
    outputs: list[Output], failed: list[Failure]
) -> tuple[list[Output], list[Failure]]:
    def bare(output: Output) -> Output:
        warnings = tuple(warning._replace(remedy="") for warning in output.warnings)
        return replace(output, layout=replace(output.layout, warnings=warnings))

    failed = [replace(each, notice=each.notice._replace(remedy="")) for each in failed]
    return list(map(bare, outputs)), failed


def _totals(outputs: list[Output], failed: list[Failure]) -> str:
    warned = sum(bool(output.warnings) for output in outputs)
    totals = f"{len(outputs)} made, {warned} with warnings, {len(failed)} failed."
    approvals = [output.layout.approved for output in outputs if output.layout.approved]
    if approvals:
        changed = sum(bool(approval.changed) for approval in approvals)
        totals += f" {len(approvals) - changed} as approved, {changed} changed since."
    return f"{totals} True scale, worst first."


def _changed(output: Output, before: bytes) -> str:
    now = _side("Now", _ad(output))
    return (
        f'<figure><div class="pair">{_as_approved(before, output.placement)}{now}</div>'
        f"{_caption(output)}</figure>"
    )


def _lost(failure: Failure, before: bytes) -> str:
    """A size that was approved, and can no longer be made."""
    placement = failure.placement
    now = _side("Now", notes("failure", [failure.message]))
    return (
        f'<figure><div class="pair">{_as_approved(before, placement)}{now}</div><figcaption>'
        f'<b>{escape(label(failure))}</b> <span class="tag failed">Failed</span>'
        "</figcaption></figure>"
    )


def _as_approved(before: bytes, placement: Placement) -> str:
    picture = image(File("image/jpeg", before), placement.width, placement.height, "As approved")
    return _side("As approved", f'<div class="ad">{picture}</div>')


def _side(title: str, content: str) -> str:
    return f"<div><h3>{title}</h3>{content}</div>"


def _figure(output: Output) -> str:
    return f"<figure>{_ad(output)}{_caption(output)}</figure>"


def _ad(output: Output) -> str:
    return ad_markup(output, media_of(output), overlay=_outlines(output.layout))


def _outlines(layout: Layout) -> str:
    boxes = [("subject", layout.subject), ("photo", layout.photo and layout.photo.box)]
    boxes += [("head", head) for head in layout.heads]
    boxes += [("element", element.box) for element in layout.elements]
    rectangles = "".join(
        '<rect class="{}" x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}"/>'.format(kind, *box)
        for kind, box in boxes
        if box
    )
    return f'<svg viewBox="0 0 {layout.scene.width} {layout.scene.height}">{rectangles}</svg>'


def _caption(output: Output) -> str:
    layout, cap = output.layout, output.placement.cap(output.format)
    weight = _weight(len(output.data)) + (f" of {_weight(cap)}" if cap else "")
    facts = [f"{output.format.upper()}, {weight}", composition_in_words(layout)]
    if layout.dropped:
        facts.append(f"without {', '.join(layout.dropped)}")
    warnings = notes("warning", (warning.message for warning in layout.warnings))
    return (
        f"<figcaption>{replay_button(output)}<b>{escape(label(output))}</b> {_approval(layout)}"
        f"<p>{escape(' · '.join(facts))}</p>{warnings}{_why(layout)}</figcaption>"
    )


def _weight(count: int) -> str:
    """Of `count` bytes."""
    return f"{count / 1000:.0f} KB" if count < 1_000_000 else f"{round(count / 1e6, 1):,g} MB"


def _approval(layout: Layout) -> str:
    if layout.approved is None:
        return ""
    date, changed = escape(layout.approved.date), escape(", ".join(layout.approved.changed))
    if changed:
        return f'<span class="tag changed">Approved {date}; changed: {changed}</span>'
    return f'<span class="tag approved">Approved {date}</span>'


def _why(layout: Layout) -> str:
    if layout.approved:
        return '<div class="why">It keeps the layout that was approved.</div>'
    lines = "".join(
        f"<li>{escape(text)} <i>({degree})</i></li>" for text, degree in drawbacks(layout)
    )
    rest = f"Its drawbacks:<ul>{lines}</ul>" if lines else "It has no drawback worth a mention."
    return f'<div class="why">Of the layouts tried, this was the best. {rest}</div>'
