from sweepstake.settings import *  # noqa: F403
from sweepstake.settings import INSTALLED_APPS

INSTALLED_APPS = ["tests.raffle", *INSTALLED_APPS]
