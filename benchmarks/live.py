"""From the commit of a result to the last viewer's having all of the update."""

import asyncio
import sys
import time
from statistics import median
from typing import Any, cast

import psutil
from django.db import connection, transaction

from games.core.models import Game
from games.knockout.models import Chances

from . import requests, world

_FIRST, _CHANGES = 50, 22  # the results that put the first sixteen teams out
_GIVE_UP_AFTER = 10  # seconds, for one change
_CONNECTING_AT_ONCE = 32


class _Audience:
    def __init__(self) -> None:
        self.viewers: list[_Viewer] = []
        self.wanted = sys.maxsize
        self.waiting = 0
        self.last_at = 0.0
        self.served = asyncio.Event()


class _Viewer(asyncio.Protocol):
    """Reads as little of each event as it must, so that the client is not what is measured."""

    def __init__(self, audience: _Audience, request: bytes) -> None:
        self._audience, self._request = audience, request
        self._reading, self._tail = -1, b""
        self.revision = -1
        self.has_own_cards = False
        self.ready = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.write(self._request)

    def data_received(self, data: bytes) -> None:
        data, audience = self._tail + data, self._audience
        self._tail = data[-40:]
        start = data.rfind(b"event: board\nid: ")
        if start >= 0 and (end := data.find(b".", start)) >= 0:
            self._reading = int(data[start + 17 : end])
            self.has_own_cards = self.has_own_cards or b"Your cards" in data
        if data.endswith(b"\n\n\r\n") and self._reading > self.revision:
            arrived = self.revision < audience.wanted <= self._reading
            self.revision = self._reading
            self.ready.set()
            if arrived:
                audience.waiting -= 1
                audience.last_at = time.monotonic()
                if not audience.waiting:
                    audience.served.set()


def measure(viewers: int) -> dict[str, Any]:
    _make_room_for(viewers)
    people = world.people(viewers)
    with world.game(people) as game, world.server() as server:
        world.play(game, 0, _FIRST)
        figures = asyncio.run(_watch(game, people, server))
        with world.server() as second:
            held = requests.polling(second, game, people)
    return figures | {"polling_holds_viewers": held, "ratio_to_polling": viewers / held}


async def _watch(game: Game, people: list[world.Person], server: world.Server) -> dict[str, Any]:
    audience, loop = _Audience(), asyncio.get_running_loop()
    door = asyncio.Semaphore(_CONNECTING_AT_ONCE)

    async def connect(person: world.Person) -> _Viewer:
        head = f"GET {game.get_absolute_url()}stream/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        viewer = _Viewer(audience, f"{head}Cookie: {person.cookie}\r\n\r\n".encode())
        async with door:
            await loop.create_connection(lambda: viewer, "127.0.0.1", server.port)
            await asyncio.wait_for(viewer.ready.wait(), 60)
        return viewer

    audience.viewers = await asyncio.gather(*map(connect, people))
    stalled = await connect(people[0])
    stalled.transport.pause_reading()
    stalled.revision = sys.maxsize

    process = psutil.Process(server.process.pid)
    times, missed, memory = [], 0, 0
    for index in range(_FIRST, _FIRST + _CHANGES):
        # Real results are hours apart, so the last one's chances have come and been sent.
        revision = await asyncio.to_thread(_wait_for_chances, game)
        for _ in range(100 * _GIVE_UP_AFTER):
            await asyncio.sleep(0.01)
            if all(viewer.revision >= revision for viewer in audience.viewers):
                break
        committed = await asyncio.to_thread(_save, game, index, audience)
        try:
            await asyncio.wait_for(audience.served.wait(), _GIVE_UP_AFTER)
        except TimeoutError:
            missed += audience.waiting
        times.append(
            1000 * (audience.last_at - committed if not audience.waiting else _GIVE_UP_AFTER)
        )
        audience.served.clear()
        family = [process, *process.children(recursive=True)]
        memory = max(memory, sum(each.memory_info().rss for each in family))

    asked = time.monotonic()
    server.process.terminate()
    await asyncio.to_thread(server.process.wait, 30)
    stopped = time.monotonic() - asked
    for viewer in [*audience.viewers, stalled]:
        viewer.transport.abort()
    return {
        "viewers": len(people),
        "viewers_with_own_cards": sum(viewer.has_own_cards for viewer in audience.viewers),
        "changes": len(times),
        "median_ms": median(times),
        "worst_ms": max(times),
        "missed": missed,
        "rss_mb": memory / 2**20,
        "stop_s": stopped,
        "server_printed_errors": not server.log.read_text().endswith("to stop.\n"),
    }


def _save(game: Game, index: int, audience: _Audience) -> float:
    with transaction.atomic():
        world.play(game, index, index + 1)
        audience.waiting = len(audience.viewers)
        audience.wanted = Game.objects.get(pk=game.pk).revision
        committing = time.monotonic()
    connection.close()
    return committing


def chances() -> dict[str, Any]:
    """From the first result, with every match still to simulate, to stored chances."""
    with world.game(world.people(2000)) as game, world.server():
        times = []
        for index in range(4):
            world.play(game, index, index + 1)
            saved = time.monotonic()
            _wait_for_chances(game)
            times.append(time.monotonic() - saved)
    return {"chances_6000_cards_s": max(times[1:])}  # the first includes starting the server


def _wait_for_chances(game: Game) -> int:
    """Returns the revision that shows them."""
    give_up = time.monotonic() + 60
    while not Chances.objects.filter(game=game, entry=game.log.count()).exists():
        if time.monotonic() > give_up:
            sys.exit("The chances never came.")
        time.sleep(0.05)
    return Game.objects.get(pk=game.pk).revision


def _make_room_for(sockets: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, sockets + 500), hard))
        except ValueError:
            sys.exit(f"This system allows only {hard} open files. Ask for fewer viewers.")
