"""The few lines that end a render."""

import re
from pathlib import Path

from everysize.model.output import label
from everysize.outputs import REVIEW, Outputs
from everysize.write.folder import Changes

_MOST_NAMED = 6


def summary(outputs: Outputs, changes: Changes, folder: Path) -> str:
    lines = [
        f"Made {len(outputs)} ad{'s' * (len(outputs) != 1)} in {folder}. Review: {folder / REVIEW}"
    ]
    if outputs.responsive:
        lines.append("Also responsive.zip, one HTML5 ad for any slot.")
    if changes.changed or changes.unchanged:
        changed = f" ({_some(changes.changed)})" * bool(changes.changed)
        lines.append(
            f"Since the last run: {len(changes.changed)} changed{changed}, "
            f"{len(changes.new)} new, {len(changes.unchanged)} the same."
        )
    if changes.removed:
        lines.append(f"Removed as out of date: {_some(changes.removed)}.")
    dropped: dict[str, list[str]] = {}
    warned: dict[str, tuple[str, list[str]]] = {}
    for output in outputs:
        by_rule = ("cta",) * (output.placement.button == "none")
        for id in output.layout.dropped if output.placement.content == "ad" else ():
            reason = (
                "The network has its own button, so no cta"
                if id in by_rule
                else f"No room for the {id}"
            )
            dropped.setdefault(reason, []).append(label(output))
        for warning in output.warnings:  # those that differ only in their figures are told once
            warned.setdefault(re.sub(r"[\d.]+", "", warning.message), (warning.message, []))[
                1
            ].append(label(output))
    lines += [f"{reason} in {_some(names)}." for reason, names in dropped.items()]
    lines += [f"Warning, {_some(names)}: {message}" for message, names in warned.values()]
    lines += [f"Failed, {label(failure)}: {failure.message}" for failure in outputs.failed]
    return "\n".join(lines)


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
