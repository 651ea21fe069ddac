from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from games.core import actions as core
from games.tournaments.importing.export import TEMPLATE
from games.tournaments.models import Tournament, Upload
from sweepstake.accounts.models import Office
from sweepstake.admin.models import Outcome
from sweepstake.admin.pages import admin_url

from ..conftest import client_of
from ..factories import PASSWORD, GameFactory, OrganiserFactory, TournamentFactory, UserFactory
from ..helpers import text
from .hands import form_of, forms_of, strict_browser, tab, told

pytestmark = pytest.mark.django_db

ADD = "/admin/tournaments/tournament/add/"
RENEW = "/admin/accounts/user/invite/renew/"


def at_once(*presses):
    """Each is a form and what is typed in it. Returns the replies."""
    start = Barrier(len(presses))

    def send(form, typed):
        browser = Client()
        browser.cookies.update(form.browser.cookies)
        start.wait()
        try:
            return browser.post(*form.request(**typed))
        finally:
            connection.close()

    with ThreadPoolExecutor(len(presses)) as pool:
        return list(pool.map(send, *zip(*presses, strict=True)))


def test_taps_that_race_do_the_work_once(transactional_db, desk):
    replies = at_once(*[(tab(desk, ADD), {"slug": "euro-2020"})] * 4)
    tournament = Tournament.objects.get()
    assert {reply.url for reply in replies} == {admin_url(tournament)}
    assert told(desk.get(admin_url(tournament))) == [("success", f"Added {tournament}.")]


def test_of_organisers_who_race_to_change_a_field_one_saves_and_the_rest_are_asked(
    transactional_db,
):
    game = GameFactory()
    tabs = [tab(client_of(OrganiserFactory()), admin_url(game, "pay_note")) for _ in range(4)]
    replies = at_once(*[(form, {"pay_note": f"Tin {n}"}) for n, form in enumerate(tabs)])
    game.refresh_from_db()
    saved = [f"Tin {n}" for n, reply in enumerate(replies) if reply.status_code == 302]
    assert saved == [game.pay_note]


@pytest.mark.parametrize("reloading", [True, False])
def test_paid_undo_paid_ends_as_paid(desk, reloading):
    game = GameFactory()
    purchase = core.buy(game=game, user=UserFactory(), quantity=1)
    url = admin_url(game, "players")
    form = tab(desk, url)
    for button in ("paid", "unpaid", "paid"):
        form = tab(desk, url) if reloading else form
        desk.post(url, form.values | {button: 1})
        purchase.refresh_from_db()
        assert purchase.paid == (button == "paid")


def test_a_script_may_repeat_itself_with_one_token(organiser):
    script = strict_browser(organiser)
    token, invites = tab(script, RENEW).values["csrfmiddlewaretoken"], set()
    for _ in range(3):
        script.post(RENEW, {"csrfmiddlewaretoken": token})
        invites.add(Office.get().invite_token)
    assert len(invites) == 3


def test_an_old_form_sent_again_does_not_repeat_news_that_is_out_of_date(desk):
    old = tab(desk, RENEW)
    old.press()
    tab(desk, RENEW).press()
    invite = Office.get().invite_token
    assert told(old.press()) == [
        ("info", "You had already sent that form, so nothing was done this time.")
    ]
    assert Office.get().invite_token == invite


def test_an_erased_name_is_not_left_in_what_organisers_were_told(desk):
    person = UserFactory()
    assert "Saved Ann Lee" in text(tab(desk, admin_url(person)).press(name="Ann Lee"))
    tab(desk, admin_url(person, "erase")).press()
    assert "Ann Lee" not in str(list(Outcome.objects.values()))


def test_a_removal_sent_twice_does_not_end_in_not_found(desk):
    form = tab(desk, admin_url(TournamentFactory(), "remove"))
    desk.post(*form.request())
    assert told(form.press()) == [("success", "Removed Euro 2020.")]


def test_a_file_is_uploaded_once_and_imported_once(desk):
    upload = tab(desk, "/admin/tournaments/tournament/import/")
    for _ in range(2):
        preview = upload.press(file=SimpleUploadedFile("cup.csv", TEMPLATE.encode()))
    assert Upload.objects.count() == 1
    desk.post(*form_of(preview).request("Import it"))
    assert told(form_of(preview).press("Import it")) == [("success", "Cup is imported.")]
    assert Tournament.objects.count() == 1


def sign_in(page, user):
    return form_of(page).press(username=user.email, password=PASSWORD)


def test_typing_is_saved_after_signing_in_again_and_then_offered_no_more(organiser):
    game, browser = GameFactory(), strict_browser(organiser)
    form = tab(browser, admin_url(game, "pay_note"))
    browser.logout()
    offer = sign_in(form.press(pay_note="In the tin", password="hunter2"), organiser)
    assert f"How to pay for “{game}”" in text(offer)
    assert "hunter2" not in str(dict(browser.session))
    assert "not saved yet" in text(browser.get("/admin/"))
    assert "The note is saved" in text(form_of(offer).press())
    game.refresh_from_db()
    assert game.pay_note == "In the tin"
    assert browser.get("/admin/unsent/").url == "/admin/"


def test_kept_typing_does_not_overwrite_a_later_change_unseen(organiser):
    game, browser = GameFactory(), strict_browser(organiser)
    form = tab(browser, admin_url(game, "pay_note"))
    browser.logout()
    offer = sign_in(form.press(pay_note="In the tin"), organiser)
    core.set_pay_note(game=game, pay_note="By transfer", by=None)
    assert "someone has just made it “By transfer”" in text(form_of(offer).press())


def test_kept_typing_can_be_thrown_away(organiser):
    browser = strict_browser(organiser)
    form = tab(browser, ADD)
    browser.logout()
    desk = forms_of(sign_in(form.press(slug="euro-2020"), organiser))[1].press()
    assert desk.request["PATH_INFO"] == "/admin/"
    assert not Tournament.objects.exists()


def test_kept_typing_is_not_offered_to_someone_else(organiser):
    browser = strict_browser(organiser)
    form = tab(browser, ADD)
    browser.logout()
    assert "Send it now" not in text(sign_in(form.press(slug="euro-2020"), OrganiserFactory()))


def test_a_form_that_this_organiser_was_never_shown_is_refused_for_its_token(organiser):
    browser = strict_browser(organiser)
    colleagues = tab(client_of(OrganiserFactory()), ADD).values["form_stamp"]
    for stamp in ({}, {"form_stamp": "made-up"}, {"form_stamp": colleagues}):
        assert browser.post(ADD, {"slug": "euro-2020", **stamp}).status_code == 403
    assert not Tournament.objects.exists()
