"""Less garbage collection, for a command that makes one thing and ends.

Not for workers: the photos of finished jobs would pile up between collections.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# New objects between collections. Layout makes many small ones, and at Python's usual 700 a
# twentieth of its time goes on looking through them.
_BETWEEN_COLLECTIONS = 20_000


@contextmanager
def importing_modules() -> Iterator[None]:
    gc.disable()  # what the imports make lives to the end, so collecting among it is waste
    yield
    gc.freeze()
    gc.set_threshold(_BETWEEN_COLLECTIONS)
    gc.enable()
