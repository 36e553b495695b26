"""A study's results, as the thesis's figures 5.14 to 5.16 give its own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from everysize.study.statistics import Share, selection, share
from everysize.study.store import Study

Table = dict[str, dict[str, Share | None]]  # by method, then by column


class Results(NamedTuple):
    votes: int
    participants: int
    left: Share | None  # how often the left poster was chosen: far from half, people were guessing
    overall: dict[str, Share | None]
    pairwise: Table
    by_size: Table


def results(study: Study) -> Results:
    votes, (methods, sizes) = study.votes(), study.methods_and_sizes()
    overall = {method: selection(method, votes) for method in methods}
    ranked = sorted(methods, key=lambda method: -_rate(overall[method]))
    against = {method: [v for v in votes if method in (v.winner, v.loser)] for method in ranked}
    at_size = {size: [vote for vote in votes if vote.size == size] for size in sizes}
    return Results(
        len(votes),
        len({vote.participant for vote in votes}),
        share(votes, [vote.side == "left" for vote in votes]) if votes else None,
        {method: overall[method] for method in ranked},
        {
            row: {
                other: None if other == row else selection(row, v) for other, v in against.items()
            }
            for row in ranked
        },
        {row: {size: selection(row, v) for size, v in at_size.items()} for row in ranked},
    )


def as_data(value: Any) -> Any:
    """For JSON, with every tuple's fields named."""
    if isinstance(value, Results | Share):
        value = value._asdict()
    return {key: as_data(v) for key, v in value.items()} if isinstance(value, dict) else value


def as_text(found: Results) -> str:
    if not found.left:
        return "No votes yet."
    overall = [
        (method, _percent(s), _interval(s), f"{s.chosen} of {s.shown}" if s else "-")
        for method, s in found.overall.items()
    ]
    sizes = next(iter(found.by_size.values()))
    by_size = [(size, *(_percent(row[size]) for row in found.by_size.values())) for size in sizes]
    pairwise = [(method, *map(_marked, row.values())) for method, row in found.pairwise.items()]
    sections = (
        f"Votes: {found.votes:,}. Participants: {found.participants:,}. "
        f"The left poster was chosen in {_percent(found.left)} ({_interval(found.left)}).",
        "Selection percentage: how often a method was chosen when it was shown",
        _table(("method", "chosen", "95% interval", "votes"), overall),
        "Pairwise: how often the row beat the column (* the interval leaves out 50%)",
        _table(("", *found.pairwise), pairwise),
        "Selection percentage by size",
        _table(("size", *found.by_size), by_size),
    )
    return "\n\n".join(sections)


def _rate(found: Share | None) -> float:
    return found.chosen / found.shown if found else -1


def _percent(found: Share | None) -> str:
    return f"{_rate(found):.0%}" if found else "-"


def _marked(found: Share | None) -> str:
    return _percent(found) + ("*" if found and not found.low <= 0.5 <= found.high else " ")


def _interval(found: Share | None) -> str:
    return f"{found.low:.0%} to {found.high:.0%}" if found else "-"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    first, *others = (max(map(len, column)) for column in zip(header, *rows, strict=True))
    return "\n".join(
        "  ".join(("", name.ljust(first), *map(str.rjust, cells, others))).rstrip()
        for name, *cells in (header, *rows)
    )
