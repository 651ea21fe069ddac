"""Each error page says what is really so."""

import errno
import sqlite3
from contextlib import contextmanager
from unittest import mock

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.urls import reverse

from games.tournaments.importing.export import TEMPLATE
from games.tournaments.models import Tournament, Upload
from sweepstake import disk
from sweepstake.hosting import full_disk

from ..factories import GameFactory
from ..helpers import text

pytestmark = pytest.mark.django_db(transaction=True)

NOTHING_SAVED = "The disk is full, so nothing was saved."


@pytest.fixture(autouse=True)
def _roomy_disk(monkeypatch):
    monkeypatch.setattr(full_disk, "_last_full", None)
    monkeypatch.setattr(disk, "free_bytes", lambda folder: 10**12)


@contextmanager
def no_room_for(table=""):
    """The database fails each write to such a table, with its own error for a full disk."""

    def fail(execute, sql, params, many, context):
        if not (sql.startswith(("INSERT", "UPDATE")) and table in sql):
            return execute(sql, params, many, context)
        if connection.vendor == "postgresql":
            return context["cursor"].execute("DO $$ BEGIN RAISE disk_full; END $$")
        with connection.wrap_database_errors:
            return sqlite3.connect(":memory:").executescript(
                "PRAGMA max_page_count = 1; CREATE TABLE more (room)"
            )

    with connection.execute_wrapper(fail):
        yield


def forgiving(browser):
    browser.raise_request_exception = False
    return browser


def test_too_many_fields_or_files_and_too_large_a_form_state_the_limit(desk):
    files = [SimpleUploadedFile("a.csv", b"a") for _ in range(11)]
    for form, words in [
        ({"order": range(1_001)}, "up to 1,000 fields"),
        ({"file": files}, "up to 10 files"),
        ({"note": "a" * 3_000_000}, "up to 2.5 MB"),
    ]:
        page = desk.post("/admin/core/game/", form)
        assert page.status_code == 413
        assert words in text(page)


def test_only_a_wrong_host_name_gets_the_page_about_host_names(desk):
    for page, words in [
        (desk.get("/", headers={"Host": "elsewhere.test"}), "SWEEPSTAKE_URL"),
        (desk.get("/?a=%00"), "does not offer"),
        (desk.get("/admin/core/game/?secret__gte=a"), "does not offer"),
        (desk.generic("POST", "/sign-in/", b"a", "multipart/form-data"), "damaged or incomplete"),
    ]:
        assert page.status_code == 400
        assert words in text(page)
        assert text(page).count("SWEEPSTAKE_URL") == (words == "SWEEPSTAKE_URL")


def test_a_sign_out_during_a_request_is_named(phone, player):
    def sign_out_first(execute, sql, *arguments):
        if sql.startswith('UPDATE "django_session"'):
            Session.objects.all().delete()
        return execute(sql, *arguments)

    path = f"/games/{GameFactory().slug}/buy/"
    phone.post(path, {"quantity": 1})
    with connection.execute_wrapper(sign_out_first):
        assert "Your sign-in changed" in text(phone.post(path, {"quantity": 1}))


def test_a_purchase_on_a_full_disk_says_so_and_works_once_there_is_room(phone):
    game = GameFactory()
    path = f"/games/{game.slug}/buy/"
    forgiving(phone)
    with no_room_for("core_card"):
        page = phone.post(path, {"quantity": 2})
        script = phone.post(path, {"quantity": 2}, headers={"Accept": "application/json"})
        htmx = phone.post(path, {"quantity": 2}, headers={"HX-Request": "true"})
    assert (page.status_code, script.status_code, htmx.status_code) == (507, 507, 200)
    assert script.json()["ok"] is False
    for told in (text(page), script.json()["text"], script.json()["told"], text(htmx)):
        assert NOTHING_SAVED in told
    assert not game.players.exists()
    phone.post(path, {"quantity": 2})
    assert game.cards.count() == 2


def test_an_upload_or_a_sign_in_on_a_full_disk_says_so(desk, client, player):
    player.set_password("a long password")
    player.save()
    upload = {"file": SimpleUploadedFile("cup.csv", b"Date,Home,Away")}
    sign_in = {"username": player.email, "password": "a long password"}
    with no_room_for():
        pages = [
            forgiving(desk).post(reverse("admin:tournaments_tournament_import"), upload),
            forgiving(client).post("/sign-in/", sign_in),
        ]
    assert all(NOTHING_SAVED in text(page) for page in pages)
    assert not Upload.objects.exists()


def test_a_disk_that_fills_after_the_change_does_not_deny_the_change(phone, player):
    with no_room_for("django_session"):
        page = forgiving(phone).post("/account/", {"name": "New Name", "email": player.email})
    player.refresh_from_db()
    assert player.name == "New Name"
    assert page.status_code == 507
    assert "may have been saved" in text(page)
    assert "nothing was saved" not in text(page)


def test_a_waiting_message_does_not_hide_a_page_on_a_full_disk(phone):
    game = GameFactory()
    for _ in range(2):  # the second leaves a message
        phone.post(f"/games/{game.slug}/buy/", {"quantity": 1})
    with no_room_for():
        assert forgiving(phone).get(game.get_absolute_url()).status_code == 200
    assert full_disk.warning()


def test_other_faults_are_not_blamed_on_the_disk(phone):
    with mock.patch("games.core.actions.buy", side_effect=OperationalError("locked")):
        page = forgiving(phone).post(f"/games/{GameFactory().slug}/buy/", {"quantity": 1})
    assert page.status_code == 500
    assert "disk" not in text(page)


@pytest.mark.parametrize(("free", "full"), [(0, True), (10**9, False)])
def test_sqlites_vaguer_errors_mean_a_full_disk_only_if_it_is(monkeypatch, tmp_path, free, full):
    monkeypatch.setattr(disk, "free_bytes", lambda folder: free)
    with pytest.raises(sqlite3.OperationalError) as caught:
        sqlite3.connect(tmp_path / "no" / "such")
    assert disk.is_full(caught.value, tmp_path) is full


def test_commands_say_that_the_disk_is_full(tmp_path):
    (file := tmp_path / "cup.csv").write_text(TEMPLATE)
    with no_room_for(), pytest.raises(CommandError, match=NOTHING_SAVED):
        call_command("import_tournament", file, slug="cup")
    assert not Tournament.objects.exists()
    if connection.vendor == "sqlite":
        with (
            mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space")),
            pytest.raises(CommandError, match=NOTHING_SAVED),
        ):
            call_command("backup", tmp_path / "site.zip")


def test_organisers_are_warned_before_the_disk_is_full(desk, monkeypatch):
    assert "disk" not in text(desk.get("/admin/"))
    monkeypatch.setattr(disk, "free_bytes", lambda folder: 150 * 1024 * 1024)
    assert "nearly full, with 150.0 MB left" in text(desk.get("/admin/"))
    assert "disk" not in text(desk.get("/"))


def test_organisers_hear_of_a_failed_write_to_a_disk_that_the_site_cannot_see(desk, phone):
    game = GameFactory()
    with no_room_for():
        forgiving(phone).post(f"/games/{game.slug}/buy/", {"quantity": 1})
    assert "because the disk was full" in text(desk.get("/admin/"))
