"""The stream of a real server, which learns of each change through the database alone."""

import contextlib
from http.client import HTTPConnection

import pytest

from games.core import actions as core

from ..conftest import client_of
from ..factories import GameFactory, UserFactory
from ..helpers import hand, play_real
from ..servers import Server

pytestmark = pytest.mark.django_db(transaction=True)


@contextlib.contextmanager
def stream(server, slug, user=None, **headers):
    if user:
        headers["Cookie"] = client_of(user).cookies.output(attrs=[], header="")
    with contextlib.closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        connection.request("GET", f"/games/{slug}/stream/", headers=headers)
        with connection.getresponse() as response:
            yield response


def next_board(response):
    for line in response:
        if line.startswith(b"data: <"):
            return line.decode()
    return None


def test_each_viewer_is_sent_the_whole_state_with_their_own_cards():
    game, user = GameFactory(rows=1, columns=2), UserFactory()
    hand(game, ["MKD", "ITA"], user=user)
    with (
        Server() as server,
        stream(server, game.slug, user) as own,
        stream(server, game.slug) as public,
    ):
        assert own.getheader("Content-Type").startswith("text/event-stream")
        assert "Your card" in next_board(own)
        assert "Your card" not in next_board(public)
        play_real(game.knockout.tournament, 24)
        assert 'data-out="MKD"' in next_board(own)
        assert "1 to go" in next_board(public)


def test_djangos_checks_admit_a_viewer_and_a_withdrawn_game_loses_its_stream():
    game = GameFactory()
    with Server() as server:
        with stream(server, game.slug, Host="elsewhere.test") as refused:
            assert refused.status == 400
        with stream(server, game.slug) as viewer:
            assert next_board(viewer)
            core.back_to_draft(game=game, by=None)
            assert next_board(viewer) is None
        with stream(server, game.slug) as refused:
            assert refused.status == 404


def test_open_streams_do_not_keep_the_server_from_stopping():
    game = GameFactory()
    with Server() as server, stream(server, game.slug) as viewer:
        assert next_board(viewer)
        assert server.stop() == 0
        assert next_board(viewer) is None
        assert server.output.endswith("Press Ctrl-C to stop.\n")
