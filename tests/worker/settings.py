"""The site with the sample jobs, for processes that the tests start."""

from sweepstake.settings import *  # noqa: F403
from sweepstake.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.worker.samples.Samples"]
