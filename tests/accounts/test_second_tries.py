"""Each account form with a double tap, Back, a stale tab and an expired sign-in."""

from copy import deepcopy

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.test import Client

from games.core import actions as core
from games.core import visitors
from sweepstake.accounts import actions
from sweepstake.accounts.models import Office, User

from ..factories import PASSWORD, GameFactory, UserFactory
from ..helpers import hidden_fields, text

pytestmark = pytest.mark.django_db

DETAILS = {"name": "Ann Lee", "email": "ann@example.com", "password": PASSWORD}
NEW = {"new_password1": "a-new-secret", "new_password2": "a-new-secret"}
WRONG = {"new_password1": "a-wrong-guess", "new_password2": "a-wrong-guess"}


class Tab:
    """A form as it was when its page loaded."""

    def __init__(self, browser, url):
        page = browser.get(url, follow=True)
        self.browser, self.url, self.hidden = (
            browser,
            page.request["PATH_INFO"],
            hidden_fields(page),
        )

    def send(self, typed, origin="http://testserver", follow=True):
        headers = {"Origin": origin} if origin else {}
        return self.browser.post(self.url, self.hidden | typed, headers=headers, follow=follow)

    def send_and_drop_the_reply(self, typed):
        cookies = deepcopy(self.browser.cookies)
        self.send(typed, follow=False)
        self.browser.cookies = cookies

    def double_tap(self, typed):
        self.send_and_drop_the_reply(typed)
        return self.send(typed)


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def sign_in(browser, user):
    return Tab(browser, "/sign-in/").send({"username": user.email, "password": PASSWORD})


def invite():
    return f"/join/{Office.get().invite_token}/"


def reset_tab(browser, user):
    return Tab(browser, actions.issue_reset_link(user=user, by=None))


def who(page):
    return getattr(page.wsgi_request.user, "email", None)


def worked(page, email, says=""):
    assert (page.status_code, who(page)) == (200, email)
    assert page.redirect_chain
    assert 'role="alert"' not in page.text
    assert not says or text(page).count(says) == 1


@pytest.mark.parametrize("link", [invite, lambda: f"/setup/{actions.note_start(address='')}/"])
def test_a_new_account_survives_a_double_tap_and_back(browser, link):
    tab = Tab(browser, link())
    for page in tab.double_tap(DETAILS), tab.send(DETAILS), browser.get(tab.url, follow=True):
        worked(page, DETAILS["email"])
        assert "no new account" not in text(page)
    assert "no new account" in text(tab.send(DETAILS | {"email": "b@example.com"}))
    assert User.objects.count() == 1


@pytest.mark.parametrize("how", ["join", "sign in"])
def test_a_private_link_stays_with_the_browser_through_a_double_tap(browser, player, how):
    game = GameFactory()
    guest = core.sell(game=game, name="On Paper", quantity=1, paid=True, by=None).player
    browser.get(f"{game.get_absolute_url()}guest/{guest.guest_token}/")
    before = Client()
    before.cookies = deepcopy(browser.cookies)
    if how == "join":
        page = Tab(browser, invite()).double_tap(DETAILS)
    else:
        page = Tab(browser, "/sign-in/").double_tap({"username": player.email} | DETAILS)
    assert who(page)
    assert visitors.to_attach(page.wsgi_request) == [guest]
    assert not who(before.get("/")), "the key from before signing in must stay signed out"


@pytest.mark.parametrize("link", [invite, lambda: "/join/old/", lambda: "/setup/old/"])
def test_guessing_a_password_by_joining_counts_towards_the_lock_out(client, player, link):
    for _ in range(8):
        client.post(link(), DETAILS | {"email": player.email, "password": "a-wrong-guess"})
    page = client.post(link(), DETAILS | {"email": player.email})
    assert (page.status_code, who(page)) == (429, None)


def test_joining_again_does_not_let_in_someone_who_is_switched_off(client):
    UserFactory(email=DETAILS["email"], is_active=False)
    assert not who(client.post(invite(), DETAILS, follow=True))


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("signed_in", [True, False])
def test_a_reset_survives_a_double_tap_and_back(browser, player, hidden, signed_in):
    if signed_in:
        sign_in(browser, player)
    tab = reset_tab(browser, player)
    tab.hidden = tab.hidden if hidden else {}
    for page in tab.double_tap(NEW), tab.send(NEW), browser.get(tab.url, follow=True):
        worked(page, player.email, "Your new password is set")


def test_a_reset_outlives_its_session(browser, player):
    tab = reset_tab(browser, player)
    Session.objects.all().delete()
    worked(tab.send(NEW), player.email, "Your new password is set")


def test_a_used_reset_link_is_no_way_in_without_the_new_password(browser, player):
    tab = reset_tab(browser, player)
    tab.send_and_drop_the_reply(NEW)
    assert not who(browser.get(tab.url, follow=True))
    for _ in range(8):
        assert not who(tab.send(WRONG))
    page = tab.send(NEW)
    assert (page.status_code, who(page)) == (429, None)
    assert "guess" not in str(list(AccessAttempt.objects.values()))


def test_a_reset_address_is_no_way_to_guess_without_knowing_the_email(browser, player):
    tab = reset_tab(browser, player)
    guess = {"token": "made-up", "account": "", "new_password1": PASSWORD}
    assert not who(tab.send(guess))


@pytest.mark.parametrize("hidden", [True, False])
def test_changing_a_password_survives_a_double_tap_and_back(browser, phone, player, hidden):
    sign_in(browser, player)
    tab, typed = Tab(browser, "/account/password/"), NEW | {"old_password": PASSWORD}
    tab.hidden = tab.hidden if hidden else {}
    for page in tab.double_tap(typed), tab.send(typed):
        worked(page, player.email, "Your password is changed")
    assert not who(phone.get("/"))


def test_changing_a_password_outlives_the_sign_in_but_needs_the_old_one(browser, player):
    sign_in(browser, player)
    tab = Tab(browser, "/account/password/")
    Session.objects.all().delete()
    refused = tab.send(NEW | {"old_password": "a-wrong-guess"})
    assert "entered incorrectly" in text(refused)
    assert not who(refused)
    assert "secret" not in str(list(AccessAttempt.objects.values()))
    worked(tab.send(NEW | {"old_password": PASSWORD}), player.email, "is changed")
    assert User.objects.get().check_password("a-new-secret")


def test_forms_outlive_signing_in_again_in_another_tab(browser, player):
    signing_in = Tab(browser, "/sign-in/")
    sign_in(browser, player)
    naming, changing = Tab(browser, "/account/"), Tab(browser, "/account/password/")
    worked(signing_in.send({"username": player.email, "password": PASSWORD}), player.email)
    worked(naming.double_tap({"name": "Ann Lee"}), player.email, "Your name is saved")
    worked(changing.send(NEW | {"old_password": PASSWORD}), player.email, "is changed")
    naming.url = "/sign-out/"
    worked(naming.double_tap({}), None)


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://testserver:81", "null", None])
def test_a_form_from_anywhere_else_still_needs_its_token(browser, player, origin):
    sign_in(browser, player)
    tab = Tab(browser, "/account/")
    del tab.hidden["csrfmiddlewaretoken"]
    assert tab.send({"name": "Forged"}, origin).status_code == 403


def test_a_name_typed_after_the_sign_in_expired_is_kept(browser, player):
    sign_in(browser, player)
    tab = Tab(browser, "/account/")
    Session.objects.all().delete()
    assert tab.send({"name": "Ann Lee"}).request["PATH_INFO"] == "/sign-in/"
    sign_in(browser, player)
    page = browser.get("/account/")
    assert "not saved yet" in text(page)
    assert page.context["form"]["name"].value() == "Ann Lee"


def test_a_stale_tab_renames_nobody_unseen(browser, player, organiser):
    sign_in(browser, player)
    tab = Tab(browser, "/account/")
    actions.rename(user=player, name="Put Right", by=organiser)
    assert "changed to “Put Right”" in text(tab.send({"name": "Ann Lee"}))
    sign_in(browser, organiser)
    assert "now signed in as" in text(tab.send({"name": "Ann Lee", "seen": organiser.name}))
    assert not User.objects.filter(name="Ann Lee").exists()
