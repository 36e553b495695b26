"""How large a Photoshop file may be. docs/photoshop.md lists these for users."""

FILE_BYTES = 2_000_000_000  # where PSD itself ends
CANVAS_PIXELS = 40_000_000  # of the document, or of the artboard that is imported
LAYERS = 2_000  # visible ones,
TEXT_LAYERS = 200  # and of those
