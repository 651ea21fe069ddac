from io import StringIO
from ipaddress import ip_network

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from games.core import actions as core
from sweepstake.accounts import actions
from sweepstake.accounts.models import Office, User
from sweepstake.admin.pages import admin_url

from ..factories import GameFactory
from ..helpers import text
from ..servers import command

pytestmark = pytest.mark.django_db

PROXY = "192.0.2.1"


@pytest.fixture
def company(settings):
    settings.PROXIES = [ip_network(PROXY)]
    settings.SIGN_IN_HEADERS = {"user": "X-User", "name": "X-Name", "email": "X-Email"}


def visit(browser, path="/account/", address=PROXY, **said):
    headers = {f"X-{what}": value for what, value in said.items()}
    return browser.get(path, headers=headers, REMOTE_ADDR=address)


def test_the_header_is_believed_only_from_the_proxy(company, client):
    assert visit(client, address="192.0.2.99", user="zed").status_code == 302
    assert not User.objects.exists()
    assert "Zoë" in text(visit(client, user="zed", name="Zoë".encode().decode("latin-1")))
    visit(Client(), user="ZED")
    assert User.objects.count() == 1


def test_an_email_never_joins_an_existing_account_but_an_organiser_can(
    company, desk, organiser, player
):
    for said in ({"user": "impostor", "email": organiser.email}, {"user": organiser.email}):
        assert visit(Client(), "/admin/", **said).status_code == 302
    assert User.objects.count() == 4
    desk.post(admin_url(player), {"name": player.name, "is_active": "on", "company_id": "Pat"})
    assert player.email in text(visit(Client(), user="pat"))


def test_the_session_follows_the_header(company, client):
    visit(client, user="ann")
    assert "bob" in text(visit(client, user="bob"))
    assert visit(client).status_code == 302
    User.objects.update(is_active=False)
    assert visit(client, user="bob").status_code == 403


def test_an_erased_person_does_not_come_back_as_someone_new(company, organiser):
    visit(Client(), user="leaver")
    actions.erase(user=User.objects.get(company_id="leaver"), by=organiser)
    assert visit(Client(), user="leaver").status_code == 403
    assert "leaver" not in str(list(User.objects.values()))


def test_the_set_up_link_makes_that_account_the_organiser_and_nobody_joins_twice(company, client):
    visit(client, f"/setup/{actions.note_start(address='')}/", user="ann")
    assert User.objects.get().is_staff
    assert "uses company sign-in" in text(Client().get(f"/join/{Office.get().invite_token}/"))


def test_a_header_with_no_proxy_is_refused_at_the_start(tmp_path):
    done = command("check", data=tmp_path, SWEEPSTAKE_USER_HEADER="X-User")
    assert "needs SWEEPSTAKE_PROXIES" in done.stderr


def test_the_deployment_check_is_clean_under_https(tmp_path):
    https = {"SWEEPSTAKE_URL": "https://example.com/games", "SWEEPSTAKE_PROXIES": "127.0.0.1"}
    assert (
        command("check", "--deploy", "--fail-level=WARNING", data=tmp_path, **https).returncode == 0
    )


def test_a_private_site_shows_a_stranger_nothing(settings, client, phone):
    settings.PRIVATE = True
    game, other = GameFactory(), GameFactory()
    base = game.get_absolute_url()
    parts = ("", "cards/", "record.json", "poll/", "screen/big/")
    for path in (
        "/",
        game.knockout.tournament.get_absolute_url(),
        *(base + each for each in parts),
    ):
        assert client.get(path).url.startswith("/sign-in/")
        assert phone.get(path).status_code == 200
    assert client.get(f"{base}stream/").status_code == 403
    assert client.get(f"{base}poll/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert client.get("/healthz").status_code == 200

    guest = core.sell(game=game, name="On Paper", quantity=1, paid=True, by=None).player
    client.get(f"{base}guest/{guest.guest_token}/")
    assert [client.get(each.get_absolute_url()).status_code for each in (game, other)] == [200, 302]


def test_a_locked_out_organiser_gets_back_in_from_the_command_line(client, player):
    User.objects.update(is_active=False)
    call_command("organiser", player.email.upper(), stdout=(out := StringIO()))
    form = client.get(out.getvalue().split()[-1]).url
    client.post(form, {"new_password1": "a-new-secret", "new_password2": "a-new-secret"})
    assert client.get("/admin/").status_code == 200
    with pytest.raises(CommandError, match=f"Organisers: {player.email}"):
        call_command("organiser", "nobody@example.com")
