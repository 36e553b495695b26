"""How much the service accepts, within everysize's own limits. docs/limits.md lists these."""

AD_BYTES = 1_000_000
EDIT_BYTES = 4_000_000  # it may hold an ad's text twice
EDIT_CHANGES = 5_000
VARIANT_FIXES = 5_000  # each variant gets a copy of each fix
UPLOAD_BYTES = 100_000_000
UPLOADS_AT_ONCE = 4
BODY_SECONDS = 120

OUTPUT_PIXELS = 17_000_000  # 4096 by 4096
PACK_OUTPUTS = 1_000
PACK_PIXELS = 200_000_000
PREVIEWS = 120
PREVIEW_PIXELS = 100_000_000

TASK_SECONDS = 20
PACK_SECONDS = 120
REQUESTS_PER_WORKER = 32  # being answered or waiting
WAIT_SECONDS = 5

RESULT_CACHE_BYTES = 64_000_000
PACK_CACHE_BYTES = 64_000_000
AD_CACHE_BYTES = 8_000_000
WORKER_CACHE_BYTES = 600_000_000  # above this, a worker forgets its least recent photos
WORKER_BYTES = 1_000_000_000  # above this, it is replaced
