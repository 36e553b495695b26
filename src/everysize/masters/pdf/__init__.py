"""PDF files, and Illustrator's, which hold one.

pikepdf reads a page's instructions, which are cut into paintings that each stand by themselves.
Any choice of them can be written as a PDF again, with nothing converted. pdfium measures them,
draws them and reads their words.
"""

from pathlib import Path

from everysize.errors import InputError
from everysize.masters.pdf import document
from everysize.masters.pdf.master import PdfMaster
from everysize.masters.pieces import Master


def open_masters(path: Path) -> list[Master]:
    """One for each page or artboard that shows anything."""
    with document.opened(path) as pdf:
        pages = [PdfMaster(pdf, number, f"the master {path}") for number in range(len(pdf.pages))]
        if pages and document.is_illustrators_notice(pdf.pages[0], pages[0].pieces):
            raise document.lacks_pdf(path)
    masters: list[Master] = [page for page in pages if page.pieces]
    if not masters:
        raise InputError(
            f"the master {path} shows nothing. Check that its artwork is on the page, in layers "
            "that are not hidden, and export it again."
        )
    return masters
