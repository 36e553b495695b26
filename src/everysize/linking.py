"""Things in groups, by which belong together."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def linked(members: Iterable[T], belong: Callable[[T, T], bool]) -> list[list[T]]:
    """In groups, where each member belongs with at least one other of its group."""
    groups: list[list[T]] = []
    for member in members:
        near = [group for group in groups if any(belong(member, other) for other in group)]
        groups = [group for group in groups if group not in near]
        groups.append([*(other for group in near for other in group), member])
    return groups
