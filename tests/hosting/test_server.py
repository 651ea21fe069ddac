import asyncio
import socket

import uvicorn

from sweepstake.hosting.server import _STALLED_AFTER, _WEIGH_EVERY, _Server

from ..helpers import run_async


class Connection(asyncio.Protocol):
    def connection_made(self, transport):
        self.transport = transport


def test_those_furthest_behind_are_dropped_when_unread_answers_outgrow_their_room(settings):
    settings.MOST_BYTES_UNREAD = 2**23

    async def watch():
        loop = asyncio.get_running_loop()
        server = _Server(uvicorn.Config(lambda: None, log_config=None), close_streams=None)
        server.config.load()
        readers = {}
        for megabytes in (2, 7, 3, 6):
            ours, theirs = socket.socketpair()
            transport, connection = await loop.connect_accepted_socket(Connection, ours)
            transport.write(bytes(megabytes * 2**20))
            server.server_state.connections.add(connection)
            readers[megabytes] = transport, theirs

        await server.on_tick(_WEIGH_EVERY)

        kept = [size for size, (transport, _) in readers.items() if not transport.is_closing()]
        for transport, theirs in readers.values():
            transport.abort()
            theirs.close()
        await asyncio.sleep(0)
        return kept

    assert run_async(watch()) == [2, 3]


def test_a_viewer_who_reads_nothing_is_dropped_and_a_slow_one_is_kept():
    async def watch():
        loop = asyncio.get_running_loop()
        server = _Server(uvicorn.Config(lambda: None, log_config=None), close_streams=None)
        server.config.load()
        viewers = {}
        for name, backlog in [("idle", 0), ("slow", 2**23), ("stalled", 2**23)]:
            ours, theirs = socket.socketpair()
            transport, connection = await loop.connect_accepted_socket(Connection, ours)
            transport.write(bytes(backlog))
            server.server_state.connections.add(connection)
            viewers[name] = transport, theirs

        await server.on_tick(_STALLED_AFTER)
        slow, reader = viewers["slow"]
        waiting = slow.get_write_buffer_size()
        while slow.get_write_buffer_size() == waiting:
            reader.recv(2**20)
            await asyncio.sleep(0.01)
        await server.on_tick(2 * _STALLED_AFTER)

        dropped = [name for name, (transport, _) in viewers.items() if transport.is_closing()]
        for transport, theirs in viewers.values():
            transport.abort()
            theirs.close()
        await asyncio.sleep(0)
        return dropped

    assert run_async(watch()) == ["stalled"]
