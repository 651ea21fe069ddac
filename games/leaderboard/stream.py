"""Server-sent events, in front of Django.

A streaming Django view would hold a thread and a database connection for each viewer. Here
Django only admits the viewer: its view answers with a pass, and this wrapper takes over.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, Self

from django.conf import settings
from django.urls import set_script_prefix

from .channel import Message, Send, Viewer
from .watcher import Watcher

Receive = Callable[[], Awaitable[Message]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

PASS_HEADER = "x-sweepstake-pass"
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]


class Pass(NamedTuple):
    game_id: int
    screen: str
    keys: Sequence[str]

    def __str__(self) -> str:
        return " ".join([str(self.game_id), self.screen, *self.keys])

    @classmethod
    def parse(cls, text: str) -> Self:
        game_id, screen, *keys = text.split()
        return cls(int(game_id), screen, keys)


class LiveStreams:
    def __init__(self, django: Application) -> None:
        self._django = django
        self._watcher = Watcher()
        self._open = 0
        self.most: int = settings.MOST_STREAMS

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].endswith("/stream/"):
            await self._django(scope, receive, send)
        elif self._open >= self.most:  # a 204 makes the page poll instead
            await send(
                {
                    "type": "http.response.start",
                    "status": 204,
                    "headers": [(b"connection", b"close")],
                }
            )
            await send({"type": "http.response.body"})
        else:
            self._open += 1
            try:
                if admitted := await self._admit(scope, receive, send):
                    await self._stream(admitted, receive, send)
            finally:
                self._open -= 1

    async def close(self) -> None:
        """End every stream. Left open, they would keep the server from stopping."""
        await self._watcher.close()

    async def _admit(self, scope: Message, receive: Receive, send: Send) -> Pass | None:
        passes: list[Pass] = []

        async def look_for_pass(message: Message) -> None:
            for name, value in message.get("headers", ()):
                if name == PASS_HEADER.encode():
                    passes.append(Pass.parse(value.decode()))
            if not passes:
                await send(message)

        await self._django(scope, receive, look_for_pass)
        return passes[0] if passes else None

    async def _stream(self, admitted: Pass, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        await send({"type": "http.response.body", "body": b"retry: 500\n\n", "more_body": True})
        # Parts are rendered in this task, and in those that inherit its context.
        set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")
        viewer = Viewer(admitted.screen, admitted.keys, send)
        channel = self._watcher.join(admitted.game_id, viewer)
        try:
            await channel.serve(viewer)
            # This also comes when the channel ends the response.
            while (await receive())["type"] != "http.disconnect":
                pass
        finally:
            channel.viewers.discard(viewer)
