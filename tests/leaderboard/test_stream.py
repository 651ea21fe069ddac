"""The stream of a real server, which learns of each change through the database alone."""

import contextlib
import os
import subprocess
from http.client import HTTPConnection

import pytest
from django.db import connection

from games.core import actions as core
from games.leaderboard.stream import LiveStreams
from sweepstake.accounts.actions import update_person
from sweepstake.admin.pages import admin_url

from ..conftest import client_of
from ..factories import GameFactory, OrganiserFactory, UserFactory
from ..helpers import hand, play_real, run_async
from ..servers import Server, cookie_of, post

pytestmark = pytest.mark.django_db(transaction=True)


@contextlib.contextmanager
def stream(server, slug, user=None, **headers):
    if user:
        headers["Cookie"] = client_of(user).cookies.output(attrs=[], header="")
    with contextlib.closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as client:
        client.request("GET", f"/games/{slug}/stream/", headers=headers)
        with client.getresponse() as response:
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
        # The chances may come first.
        assert any('data-out="MKD"' in next_board(own) for _ in range(2))
        assert any("1 to go" in next_board(public) for _ in range(2))


def test_djangos_checks_admit_a_viewer_and_a_withdrawn_game_loses_its_stream():
    game = GameFactory()
    with Server() as server:
        with stream(server, game.slug, Host="elsewhere.test") as refused:
            assert refused.status == 400
        with stream(server, game.slug) as viewer:
            assert next_board(viewer)
            core.back_to_draft(game=game, by=None)
            assert any(next_board(viewer) is None for _ in range(2))
        with stream(server, game.slug) as refused:
            assert refused.status == 404


def test_a_deactivated_account_loses_its_stream():
    game, user = GameFactory(), UserFactory()
    with Server() as server, stream(server, game.slug, user) as viewer:
        assert next_board(viewer)
        update_person(
            user=user, name=user.name, is_staff=False, is_active=False, by=OrganiserFactory()
        )
        assert any(next_board(viewer) is None for _ in range(2))
        assert viewer.isclosed()


def test_signing_out_through_one_server_ends_that_sessions_stream_on_another():
    game, user = GameFactory(), UserFactory()
    cookie = cookie_of(user)
    with (
        Server() as first,
        Server() as second,
        stream(second, game.slug, Cookie=cookie) as leaving,
        stream(second, game.slug, user) as staying,
    ):
        assert next_board(leaving)
        assert post(first, "/sign-out/", cookie) == 302
        assert any(line == b"" for line in map(leaving.readline, [-1] * 12))
        core.buy(game=game, user=user, quantity=2)
        assert any("Your cards" in (next_board(staying) or "") for _ in range(4))


def test_past_the_limit_a_newcomer_is_sent_to_poll():
    sent = []

    async def send(message):
        sent.append(message)

    streams = LiveStreams(django=None)
    streams.most = 0
    run_async(streams({"type": "http", "path": "/games/a/stream/"}, None, send))
    assert sent[0]["status"] == 204


def test_a_purchase_through_one_server_reaches_a_viewer_on_another():
    game, user = GameFactory(), UserFactory()
    with Server() as first, Server() as second, stream(second, game.slug, user) as viewer:
        assert "Your cards" not in next_board(viewer)
        assert post(first, f"/games/{game.slug}/buy/", user, quantity=2) == 302
        assert any("Your cards" in next_board(viewer) for _ in range(2))


def test_so_does_a_result():
    game = GameFactory()
    url = admin_url(game.knockout.tournament, "results")
    typed = {"m1-seen": "TUR ITA - - - - - -", "m1-home_score": 0, "m1-away_score": 3}
    with Server() as first, Server() as second, stream(second, game.slug) as viewer:
        assert next_board(viewer)
        assert post(first, url, OrganiserFactory(), **typed) == 302
        assert any("0–3" in (next_board(viewer) or "") for _ in range(3))


@pytest.mark.skipif(
    "TEST_RESTART_DATABASE" not in os.environ, reason="needs a PostgreSQL to restart"
)
def test_a_viewer_and_the_site_recover_after_the_database_restarts():
    game, user = GameFactory(), UserFactory()
    with Server() as server, stream(server, game.slug, user) as viewer:
        assert next_board(viewer)
        subprocess.run(os.environ["TEST_RESTART_DATABASE"], shell=True, check=True)
        connection.close()
        assert post(server, f"/games/{game.slug}/buy/", user, quantity=2) == 302
        assert any("Your cards" in (next_board(viewer) or "") for _ in range(3))


def test_open_streams_do_not_keep_the_server_from_stopping():
    game = GameFactory()
    with Server() as server, stream(server, game.slug) as viewer:
        assert next_board(viewer)
        assert server.stop() == 0
        assert any(next_board(viewer) is None for _ in range(2))
        assert server.output.endswith("Press Ctrl-C to stop.\n")
