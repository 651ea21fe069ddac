"""A stream lasts only as long as what let its viewer see their own cards."""

import asyncio

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from games.core import actions as core
from games.leaderboard._access import lapsed
from games.leaderboard.channel import Viewer
from games.leaderboard.stream import PASS_HEADER, Pass
from games.leaderboard.watcher import Watcher
from sweepstake.accounts import actions
from sweepstake.accounts.models import User

from ..conftest import client_of
from ..factories import PASSWORD, GameFactory, UserFactory
from ..helpers import run_async

pytestmark = pytest.mark.django_db

NEW = {"new_password1": "a-new-secret", "new_password2": "a-new-secret"}


def admit(browser, game):
    admitted = Pass.parse(browser.get(f"/games/{game.slug}/stream/")[PASS_HEADER])
    session = browser.session.session_key
    return Viewer("game", admitted.keys, None, session=session, stamp=admitted.stamp)


def reset(user):
    elsewhere = Client()
    elsewhere.post(elsewhere.get(actions.issue_reset_link(user=user, by=None)).url, NEW)


ENDINGS = {
    "sign-out": lambda phone, user: phone.post("/sign-out/"),
    "reset": lambda phone, user: reset(user),
    "change": lambda phone, user: phone.post(
        "/account/password/", NEW | {"old_password": PASSWORD}
    ),
    "expiry": lambda phone, user: Session.objects.filter(pk=phone.session.session_key).update(
        expire_date=timezone.now()
    ),
    "switched off": lambda phone, user: User.objects.filter(pk=user.pk).update(is_active=False),
    "company name": lambda phone, user: actions.link_to_company(user=user, company_id="x", by=user),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_end_of_a_sign_in_ends_that_stream_alone(phone, player, ending):
    game = GameFactory()
    viewers = [admit(phone, game), admit(client_of(UserFactory()), game)]
    assert not lapsed(viewers)
    ENDINGS[ending](phone, player)
    assert lapsed(viewers) == {viewers[0]}


@pytest.mark.parametrize(
    ("end", "details"), [(core.erase_guest, {}), (core.move, {"name": "Someone Else"})]
)
def test_so_does_the_end_of_a_private_link_and_the_next_stream_lasts(client, end, details):
    game = GameFactory()
    guest = core.sell(game=game, name="On Paper", quantity=1, paid=True, by=None).player
    client.get(f"/games/{game.slug}/guest/{guest.guest_token}/")
    viewer = admit(client, game)
    assert not lapsed([viewer])
    end(game=game, player=guest.number, by=None, **details)
    assert lapsed([viewer, admit(client, game)]) == {viewer}


def test_a_crowd_is_checked_in_a_few_queries(django_assert_max_num_queries):
    crowd = [Viewer("game", [f"u{n}"], None, session=f"s{n}") for n in range(500)]
    with django_assert_max_num_queries(3):
        assert len(lapsed(crowd)) == len(crowd)


def test_a_crowd_larger_than_one_batch_is_checked_to_the_last_viewer(monkeypatch):
    checked, sizes = set(), []

    def check(batch):
        checked.update(batch)
        sizes.append(len(batch))
        return set()

    async def watch():
        watcher = Watcher()
        monkeypatch.setattr(watcher, "_look", lambda: asyncio.sleep(0))
        for number in range(1_200):
            watcher.join(number % 2, Viewer("game", [f"u{number}"], None))
        while len(sizes) < 3:
            await asyncio.sleep(0.01)

    monkeypatch.setattr("games.leaderboard.watcher.lapsed", check)
    run_async(watch())
    assert (sizes[:3], len(checked)) == ([500, 500, 200], 1_200)
