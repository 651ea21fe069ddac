"""Server-sent events, in front of Django.

A streaming Django view would hold a thread and a database connection for each viewer. Here
Django only admits the viewer: its view answers with a pass, and this wrapper takes over.
"""

import asyncio
import random
from collections.abc import Awaitable, Callable, MutableMapping, Sequence
from typing import Any, NamedTuple, Self

from django.conf import settings
from django.urls import set_script_prefix

from .updates import update
from .watcher import Channel, Watcher

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

PASS_HEADER = "x-sweepstake-pass"
# Seconds until Django's checks run again. Spread out, so that viewers do not return together.
_LIFETIME = (240, 360)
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
        self._closing = False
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

    def close(self) -> None:
        """End every stream. Left open, they would keep the server from stopping."""
        self._closing = True
        self._watcher.close()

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

    async def _stream(self, viewer: Pass, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        await send({"type": "http.response.body", "body": b"retry: 500\n\n", "more_body": True})
        set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")  # parts are rendered in this task
        loop, wake = asyncio.get_running_loop(), asyncio.Event()
        ends_at = loop.time() + random.uniform(*_LIFETIME)
        channel = self._watcher.join(viewer.game_id, wake)
        left = asyncio.create_task(_until_disconnect(receive))
        left.add_done_callback(lambda _task: wake.set())
        sent = ""
        try:
            while not (self._closing or channel.closed or left.done() or loop.time() > ends_at):
                wake.clear()
                if not self._watcher.barred.isdisjoint(viewer.keys):
                    break
                if channel.board:
                    # A slow viewer waits here alone, and then skips to the newest board.
                    sent, message = channel.board.version, _event(channel, viewer, sent)
                    await send(message)
                    del message
                await wake.wait()
        finally:
            channel.viewers.discard(wake)
            left.cancel()
        await send({"type": "http.response.body"})


def _event(channel: Channel, viewer: Pass, sent: str) -> Message:
    board = channel.board
    assert board
    if board.version == sent:
        name, data = b"beat", b"-"
    else:
        name, data = b"board", update(board, viewer.screen, viewer.keys)
    body = b"event: %b\nid: %b\ndata: %b\n\n" % (name, board.version.encode(), data)
    return {"type": "http.response.body", "body": body, "more_body": True}


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
