"""Bounds on pictures, which docs/limits.md states."""

from warledger.core.bounds import MAX_PICTURE_BYTES

MB = 1_000_000
MEGAPIXEL = 1_000_000

MAX_BYTES = MAX_PICTURE_BYTES
MAX_PIXELS = 50 * MEGAPIXEL
# Each row of pixels costs memory of its own, so a long thin picture needs a bound too.
MAX_SIDE = 30_000
MAX_SECONDS = 30
MAX_OF_ONE_SUBJECT = 50
MAX_IN_A_CAMPAIGN = 5_000

# The longer side of each stored size, in pixels.
DISPLAY_SIDE = 1600
SMALL_SIDE = 720
