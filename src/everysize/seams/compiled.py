"""How the inner loops are compiled.

numba renews a cached function only when that function's own file changes, so a kernel calls no
kernel and reads no constant from another file. After editing this one, delete __pycache__.
"""

from collections.abc import Callable
from typing import Any

from everysize.errors import needs_extra

with needs_extra("carve"):
    import numba
    from numba.core import cgutils
    from numba.extending import intrinsic


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    options: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy"}
    try:
        return numba.njit(function, cache=True, **options)
    except RuntimeError:  # neither the install nor the user's cache folder can be written
        return numba.njit(function, **options)


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """A part of a kernel."""
    return numba.njit(function, forceinline=True, error_model="numpy")


@intrinsic
def _move(_typing: Any, plane: Any, row: Any, source: Any, target: Any, count: Any) -> Any:
    """C's memmove within a row of a plane. numba would copy overlapping slices twice."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        array = context.make_array(plane)(context, builder, arguments[0])
        y, old, new, length = arguments[1:]
        old, new = (
            cgutils.get_item_pointer(context, builder, plane, array, [y, x]) for x in (old, new)
        )
        cgutils.raw_memmove(builder, new, old, length, array.itemsize)
        return context.get_dummy_value()

    return numba.void(plane, *[numba.intp] * 4), generate


move: Callable[..., None] = _move  # numba supplies the first argument
