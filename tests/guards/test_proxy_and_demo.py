"""What is believed only from the proxy, and what exists only in the demo."""

from ipaddress import ip_network
from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from sweepstake.accounts.models import Office, User
from sweepstake.hosting import demo
from sweepstake.hosting.management.commands import serve

from ..factories import GameFactory, UserFactory

pytestmark = pytest.mark.django_db

# Only ever the pretended source of the test client's requests.
PROXY, STRANGER, VISITOR = "192.0.2.1", "192.0.2.99", "192.0.2.50"


@pytest.fixture
def ask(settings, client):
    """Returns the request as the views saw it."""
    settings.PROXIES = [ip_network(PROXY)]
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    settings.SIGN_IN_HEADERS = {"user": "X-User", "name": "X-Name", "email": "X-Email"}
    return lambda source, headers: client.get("/", REMOTE_ADDR=source, headers=headers).wsgi_request


def test_only_the_proxy_says_who_someone_is(ask):
    assert not ask(STRANGER, {"X-User": "ann"}).user.is_authenticated
    assert ask(PROXY, {"X-User": "ann"}).user.company_id == "ann"


def test_only_the_proxy_says_that_a_connection_is_secure(ask):
    secure = {"X-Forwarded-Proto": "https"}
    assert (ask(STRANGER, secure).is_secure(), ask(PROXY, secure).is_secure()) == (False, True)


def test_only_the_proxy_says_where_a_visitor_is(ask):
    hops = {"X-Forwarded-For": f"192.0.2.7, {VISITOR}"}  # the visitor wrote the first
    assert ask(STRANGER, hops).META["REMOTE_ADDR"] == STRANGER
    assert ask(PROXY, hops).META["REMOTE_ADDR"] == VISITOR


def test_a_company_sign_in_ends_with_its_header(ask):
    ask(PROXY, {"X-User": "ann"})
    assert not ask(PROXY, {}).user.is_authenticated


def test_the_proxy_does_not_sign_in_an_account_that_is_switched_off(ask):
    UserFactory(company_id="ann", is_active=False)
    assert not ask(PROXY, {"X-User": "ann"}).user.is_authenticated


def test_with_company_sign_in_nobody_joins_for_a_second_account(ask, client):
    assert client.get(reverse("accounts:join", args=[Office.get().invite_token])).status_code == 403


@pytest.mark.parametrize("is_demo", [False, True])
def test_only_in_the_demo_can_anyone_play_a_result_or_read_a_password(settings, client, is_demo):
    settings.DEMO = is_demo
    game = GameFactory()
    client.post(reverse("hosting:play-next", args=[game.slug]))
    assert game.knockout.tournament.facts().started == is_demo
    assert (demo.PASSWORD in client.get(reverse("accounts:sign-in")).text) == is_demo


def test_the_demo_does_not_start_on_real_data():
    with mock.patch.object(serve.Command, "execute") as serving, pytest.raises(CommandError):
        call_command("demo")
    assert not serving.called
    assert not User.objects.exists()
