"""Django as WSGI in a small pool of threads, with the live streams in front of it."""

import os
from contextlib import closing
from wsgiref.types import StartResponse, WSGIEnvironment

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import FileResponse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sweepstake.settings")
_django = get_wsgi_application()

# These need the apps to be loaded.
from games.leaderboard.channel import Message, Send  # noqa: E402
from games.leaderboard.stream import LiveStreams, Receive  # noqa: E402
from sweepstake.hosting.http.bodies import WholeRequests  # noqa: E402


def _in_one_piece(environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
    """A file sent piece by piece would keep its thread for as long as its reader took."""
    with closing(_django(environ, start_response)) as response:
        if isinstance(response, FileResponse):
            response.block_size = 1024 * 1024  # each read waits its turn for the interpreter
        return [b"".join(response)]


streams = LiveStreams(WSGIMiddleware(_in_one_piece, workers=8))  # type: ignore[arg-type]
_site = WholeRequests(streams)


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        # WSGI would read X_Remote_User, which a proxy may let through, as X-Remote-User.
        scope["headers"] = [pair for pair in scope["headers"] if b"_" not in pair[0]]
        if (prefix := settings.FORCE_SCRIPT_NAME) and f"{scope['path']}/".startswith(f"{prefix}/"):
            scope["path"] = scope["path"].removeprefix(prefix) or "/"
    await _site(scope, receive, send)
