"""How much a feed may ask for. docs/limits.md lists these for users."""

FEED_BYTES = 1_000_000_000  # once unpacked
ROWS = 1_000_000
ROWS_ABOVE_HEADER = 50  # titles and notes, among which the header is looked for
DOWNLOAD_BYTES = 100_000_000
DOWNLOAD_SECONDS = 60  # over all tries and redirects, without the pauses between them
SILENT_SECONDS = 15  # one try waits so long for a connection, or for the next byte
DOWNLOAD_TRIES = 3
RETRY_AFTER_SECONDS = 30  # the longest pause that a server can ask for
REDIRECTS = 5
HOST_SILENT_SECONDS = 40  # a run gives up on a host that is silent for so long
SILENT_ADDRESSES = 2  # and on so many addresses
SILENT_ADDRESSES_ONCE_ANSWERED = 16  # or so many, if it has answered in this run
CACHE_DAYS = 30  # since a download was last used
