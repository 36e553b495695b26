"""How much a feed may ask for. docs/feeds.md lists these for users."""

FEED_BYTES = 1_000_000_000  # once unpacked
ROWS = 1_000_000
ROWS_ABOVE_HEADER = 50
DOWNLOAD_BYTES = 100_000_000
DOWNLOAD_SECONDS = 60  # for one try, redirects included
SILENT_SECONDS = 15
DOWNLOAD_TRIES = 3
REDIRECTS = 5
CACHE_DAYS = 30  # since a download was last used
