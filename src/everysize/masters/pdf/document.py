"""Opening a PDF, with errors that say what is wrong with it."""

import io
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pikepdf

from everysize.errors import InputError
from everysize.masters import limits
from everysize.masters.pieces import Piece
from everysize.read.files import read_bytes
from everysize.read.pdf import LOCK, needs_password
from everysize.read.pdf_streams import limited_unzipping

_POSTSCRIPT_STARTS = (b"%!PS", b"\xc5\xd0\xd3\xc6")  # the second has a preview before it
_NOTICE_WORDS = ("Adobe", "Illustrator", "PDF")  # which the notice has in every language

# pikepdf's objects have whatever type the file gives them, so damage shows as any of these.
_SIGNS_OF_DAMAGE = (
    pikepdf.PdfError,
    ArithmeticError,
    AttributeError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
    UserWarning,
    OSError,
    SyntaxError,
    zlib.error,
)


@contextmanager
def opened(path: Path) -> Iterator[pikepdf.Pdf]:
    """Whatever goes wrong with reading the file, within the block too, is an `InputError`."""
    data = read_bytes(path, "master", limits.FILE_BYTES)
    if not data:
        raise InputError(f"the master {path} is empty. Export it again.")
    if data.startswith(_POSTSCRIPT_STARTS):
        raise lacks_pdf(path)
    with LOCK, limited_unzipping(), warnings.catch_warnings(action="error", category=UserWarning):
        try:
            pdf = pikepdf.open(io.BytesIO(data))
            limits.check_pages(f"the master {path}", len(pdf.pages))
            yield pdf
        except InputError:
            raise
        except pikepdf.PasswordError:
            raise needs_password(f"the master {path}") from None
        except _SIGNS_OF_DAMAGE as error:
            raise InputError(
                f"the master {path} is cut short, damaged or not a PDF. Export it again."
            ) from error


def lacks_pdf(path: Path) -> InputError:
    return InputError(
        f"the master {path} holds its artwork only as PostScript or in Illustrator's own format. "
        'In Illustrator, save it again with "Create PDF Compatible File" ticked, or as a PDF.'
    )


def is_illustrators_notice(page: pikepdf.Page, pieces: Sequence[Piece]) -> bool:
    """Whether it is the page of text that stands in a file saved without PDF compatibility."""
    if "/Illustrator" not in page.obj.get("/PieceInfo", {}):
        return False
    texts = [piece.text.words for piece in pieces if piece.text]
    words = " ".join(texts)
    return len(texts) == len(pieces) and all(word in words for word in _NOTICE_WORDS)
