"""For a server with room for one large upload, and no deadline that a test could reach."""

from sweepstake.settings import *  # noqa: F403

MOST_BYTES_ARRIVING = 1024 * 1024
PATIENCE_SECONDS = 600
