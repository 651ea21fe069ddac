"""For a server whose deadlines a test can wait for."""

from sweepstake.settings import *  # noqa: F403

PATIENCE_SECONDS = 1
