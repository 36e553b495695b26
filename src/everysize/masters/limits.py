"""How large a master may be. docs/limits.md lists these for users."""

FILE_BYTES = 2_000_000_000  # where PSD itself ends
CANVAS_PIXELS = 40_000_000  # of one artboard or page
MASTERS = 32  # artboards or pages in one file
PIECES = 20_000  # visible ones, in one master
PICTURE_SIDE = 6_000  # px: a picture that has more is saved at this
PDF_CONTENT_BYTES = 30_000_000  # of a page's instructions, unzipped, at each use of a symbol
PDF_OBJECTS = 100_000  # on one page, where each letter may be one
PDF_BLENDED = 500  # pieces in a blend mode, on one page
PDF_TILES = 10_000_000  # of one pattern, if it covered the page
PDF_DEPTH = 50  # groups within groups
PDF_STATES = 1_000  # saved graphics states within each other, and clips on one object
SVG_CHARACTERS = 50_000  # of live text, in one file
SVG_SHAPES = 50_000  # in one file, whether they show or not
