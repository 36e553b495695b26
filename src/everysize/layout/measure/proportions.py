"""The shapes at which layout changes its habits, as a safe zone's width over its height."""

SKYSCRAPER = 0.4  # narrower than this, a wide subject leaves much height to the copy
TOWER = 0.55  # narrower than this, copy is centred
PORTRAIT = 0.8  # narrower than this, there is height to stack the logo with the copy
SQUARISH = 0.9  # wider than this, two things fit side by side
LANDSCAPE = 1.4  # wider than this, a column beside the subject can hold button and logo abreast
WIDE = 1.55  # wider than this, copy above or below would leave the subject a slit
PANORAMA = 2.2  # wider than this, much copy may fit only as a row
BANNER = 2.6  # wider than this, height is what runs out
STRIP = 2.9  # wider than this, the picture may go for the sake of the copy
LONG_STRIP = 4.5  # wider than this, a row is the natural choice, and corners become ends
ROW_ONLY = 5.3  # wider than this, no column of copy fits
THIN_STRIP = 8  # wider than this, logo and button cannot stand one above the other

HIGH_STRIP = 150  # px: in a strip this high, the logo goes above the message as in a column
LOW_STRIP = 56  # px: a lower one has room for two lines of copy, and little else
