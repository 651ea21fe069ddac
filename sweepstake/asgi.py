"""Django as WSGI in a small pool of threads, with the live streams in front of it."""

import os

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sweepstake.settings")
_django = get_wsgi_application()

from games.leaderboard.stream import LiveStreams  # noqa: E402 (needs the apps loaded)

application = LiveStreams(WSGIMiddleware(_django, workers=8))  # type: ignore[arg-type]
