"""Joining, organisers, their forms, and servers that start together."""

from functools import partial

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command

from games.core import actions as core
from games.tournaments import actions as tournaments
from sweepstake import commands
from sweepstake.accounts import actions as accounts
from sweepstake.accounts.models import Office, User
from sweepstake.admin.pages import admin_url
from sweepstake.refusal import ACCEPT_ALL

from ..conftest import client_of
from ..factories import PASSWORD, HousieFactory, OrganiserFactory, UserFactory
from ..helpers import day, hidden_fields
from .racing import ON_POSTGRESQL, buying, fresh, proves, race, ready, refused

pytestmark = ON_POSTGRESQL


@pytest.fixture
def boss():
    return OrganiserFactory()


@pytest.fixture
def ann(boss):
    return UserFactory(name="Ann")


def founding(token, name):
    user = User(name=name, email=f"{name}@example.com")
    return partial(accounts.found, token=token, user=user)


def joining(name="Bob"):
    person = {"name": name, "email": "bob@example.com", "password": PASSWORD}
    return ready(accounts.join, token=Office.get().invite_token, **person)


def demoting(user, by):
    fields = {"name": user.name, "is_staff": False, "is_active": True}
    return ready(accounts.update_person, user=user, by=by, **fields)


def closing_joining():
    return ready(accounts.set_joining, joining_open=False, email_domains=[])


@proves(accounts.found)
def test_the_set_up_link_makes_one_organiser(race):
    token = accounts.note_start(address="")
    assert refused(race(founding(token, "Ann"), founding(token, "Bob")))
    assert User.objects.get().name == "Ann"


@proves(accounts.note_start)
def test_a_server_that_starts_as_the_site_is_founded_prints_no_set_up_link(race):
    token = accounts.note_start(address="")
    assert race(founding(token, "Ann"), ready(accounts.note_start, address="")) is None
    assert Office.get().founded


@proves(accounts.join)
def test_one_email_joins_once(race):
    assert refused(race(joining("Bob"), joining("Robert")))
    assert User.objects.get().name == "Bob"


@proves(accounts.join)
def test_nobody_joins_as_joining_is_closed(race):
    assert refused(race(closing_joining(), joining()))
    assert not User.objects.exists()


@proves(accounts.arrive)
def test_two_first_requests_through_company_sign_in_make_one_account(race):
    arrived = race(*(ready(accounts.arrive, company_id="bob", name="", email="") for _ in "12"))
    assert list(User.objects.all()) == [arrived]


@proves(accounts.renew_invite)
def test_a_new_invite_link_does_not_reopen_joining(race):
    old = Office.get().invite_token
    race(closing_joining(), ready(accounts.renew_invite))
    assert (Office.get().joining_open, Office.get().invite_token == old) == (False, False)


@proves(accounts.set_joining)
def test_closing_joining_does_not_bring_back_the_old_invite_link(race):
    old = Office.get().invite_token
    race(ready(accounts.renew_invite), closing_joining())
    assert (Office.get().joining_open, Office.get().invite_token == old) == (False, False)


@proves(accounts.update_person)
def test_the_last_two_organisers_cannot_demote_each_other(race, boss):
    deputy = OrganiserFactory()
    assert refused(race(demoting(deputy, by=boss), demoting(boss, by=deputy)))
    assert User.objects.get(is_staff=True) == boss


@proves(accounts.erase)
def test_the_last_two_organisers_cannot_erase_each_other(race, boss):
    deputy = OrganiserFactory()
    first = ready(accounts.erase, user=deputy, by=boss)
    assert refused(race(first, ready(accounts.erase, user=boss, by=deputy)))
    assert User.objects.get(is_staff=True, erased_at=None) == boss


@proves(accounts.erase)
def test_erasing_someone_twice_is_no_error_and_happens_once(race, boss, ann):
    first, second = (ready(accounts.erase, user=ann, by=boss) for _ in "12")
    assert not refused(race(first, second))
    assert fresh(ann).erased_at == first.keywords["user"].erased_at


@proves(accounts.erase)
def test_dropping_an_erased_persons_order_does_not_reopen_sales(race, boss, ann):
    game = HousieFactory(selling="prepaid")
    buying(game, ann)()
    race(ready(core.close_sales, game=game), ready(accounts.erase, user=ann, by=boss))
    assert (game.orders.count(), fresh(game).on_sale) == (0, False)


def test_someone_who_is_being_erased_leaves_no_order_behind(boss, ann):
    game = HousieFactory(selling="prepaid")
    race(ready(accounts.erase, user=ann, by=boss), buying(game, ann))
    assert not game.orders.exists()


@proves(accounts.erase)
def test_erasing_finds_a_name_that_is_just_being_saved(race, boss, ann):
    game = HousieFactory(pay_note="Pay Zelda")
    renaming = ready(accounts.rename, user=ann, name="Zelda", by=ann)
    race(renaming, ready(accounts.erase, user=ann, by=boss))
    assert "Zelda" not in fresh(game).pay_note


@proves(core.erase_guest)
def test_erasing_a_guest_finds_their_name_in_a_form_that_is_being_saved(race, game, tournament):
    core.sell(game=game, name="Zelda", quantity=1, paid=True, by=None)
    strike = {"teams": ["D"], "at": day(-1), "reason": "Zelda says so", "accept": ACCEPT_ALL}

    def saving_a_form():
        Office.lock()
        tournaments.strike_out(tournament=tournament, by=None, **strike)

    race(saving_a_form, ready(core.erase_guest, game=game, player=1))
    assert "Zelda" not in str(list(tournament.audit.values()))


@proves(accounts.rename)
def test_a_name_does_not_come_back_to_someone_who_is_being_erased(race, boss, ann):
    renaming = ready(accounts.rename, user=ann, name="Annie", by=ann)
    assert refused(race(ready(accounts.erase, user=ann, by=boss), renaming))
    assert "Ann" not in fresh(ann).name


@proves(accounts.link_to_company)
def test_a_company_sign_in_goes_to_one_account(race, boss, ann):
    link = partial(ready, accounts.link_to_company, company_id="ann", by=boss)
    assert refused(race(link(user=ann), link(user=boss)))
    assert User.objects.get(company_id="ann") == ann


@proves(accounts.issue_reset_link)
def test_a_double_tap_shows_a_reset_link_that_works(race, ann):
    tap, links = partial(ready, accounts.issue_reset_link, user=ann, seen=""), []
    first = tap()
    assert [race(lambda: links.append(first()), tap())] == links


def test_a_password_is_not_set_through_a_link_that_is_being_replaced(ann):
    setting = ready(accounts.set_password, user=ann, password="another-horse-9")
    assert refused(race(ready(accounts.issue_reset_link, user=ann), setting))
    assert fresh(ann).password == ann.password


@proves(accounts.let_back_in)
def test_the_command_line_finds_someone_who_is_joining(race):
    assert not refused(race(joining(), ready(accounts.let_back_in, email="bob@example.com")))
    assert User.objects.get().is_staff


def test_letting_someone_back_in_keeps_the_name_that_they_are_saving(ann):
    renaming = ready(accounts.rename, user=ann, name="Annie", by=ann)
    race(renaming, ready(accounts.let_back_in, email=ann.email))
    assert (fresh(ann).name, fresh(ann).is_staff) == ("Annie", True)


def send_form(browser, url, fields):
    return browser.post(url, fields)


@proves(send_form)
def test_a_form_that_arrives_twice_at_once_works_once_and_says_so_twice(race, boss, game):
    url = admin_url(game, "sell")
    fields = hidden_fields(client_of(boss).get(url)) | {"name": "Gus", "quantity": 1}
    reply = race(*(partial(send_form, client_of(boss), url, fields) for _ in "12"))
    assert (reply.status_code, game.players.count()) == (302, 1)


@proves(commands.migrate)
def test_servers_that_start_together_migrate_one_at_a_time(race):
    call_command("migrate", "sessions", "zero", verbosity=0)
    assert not refused(race(commands.migrate, ready(commands.migrate), at="CREATE TABLE"))
    assert not Session.objects.exists()
