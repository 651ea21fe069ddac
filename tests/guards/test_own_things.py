"""A browser reaches its own cards, links and forms, and nobody else's."""

import pytest
from django.core import signing
from django.test import Client
from django.urls import reverse

from games.core import actions as core
from games.housie.models import AutomaticMarking, Claim, Daub
from sweepstake.accounts import actions as accounts
from sweepstake.accounts.models import Office, User
from sweepstake.admin.pages import admin_url
from sweepstake.refusal import Refusal

from ..conftest import client_of
from ..factories import PASSWORD, HousieFactory, OrganiserFactory
from ..helpers import call, hidden_fields
from .racing import buying, fresh

pytestmark = pytest.mark.django_db

NEWCOMER = {"name": "Bob", "email": "bob@example.com", "password": PASSWORD}


@pytest.fixture
def game():
    return HousieFactory(real_bag=True, by_claim=True)


@pytest.fixture
def guest(game):
    return core.sell(game=game, name="Gus", quantity=1, paid=True, by=None).player


def link_of(guest):
    return reverse("core:guest", args=[guest.game.slug, guest.guest_token])


def test_a_ticket_is_marked_and_claimed_by_its_holder_alone(game, guest, player, phone):
    buying(game, player)()
    card = guest.purchase.cards.get()
    call(game, ball := next(int(symbol) for symbol in card.symbols if symbol))
    holder = Client()
    holder.get(link_of(guest))

    def marks_and_claims(browser):
        for name in ("housie:mark", "housie:claim"):
            browser.post(reverse(name, args=[game.slug, card.uid]), {"mark": ball})
        return Daub.objects.count(), Claim.objects.count()

    assert marks_and_claims(Client()) == marks_and_claims(phone) == (0, 0)
    assert marks_and_claims(holder) == (1, 1)


def test_a_stranger_switches_on_nobodys_marking(game, guest, client):
    assert client.post(reverse("housie:automatic", args=[game.slug]), {"on": "on"}).url
    assert not AutomaticMarking.objects.exists()


def test_a_receipt_and_a_printout_are_of_ones_own_purchase(game, guest, player, phone):
    own = buying(game, player)()
    receipt = phone.get(reverse("core:receipt", args=[game.slug]))
    assert receipt.context["purchase"] == own
    paper = phone.get(reverse("core:print", args=[game.slug]))
    assert [slip.id for slip in paper.context["slips"]] == [own.cards.get().uid]
    assert guest.guest_token not in paper.text


def test_the_money_page_shows_ones_own_debts(game, player, phone):
    buying(game)()
    own = buying(game, player)()
    assert [line.purchase for _game, line, _why in phone.get("/money/").context["lines"]] == [own]


def test_a_wrong_private_link_neither_shows_cards_nor_takes_them(game, guest, phone):
    wrong = reverse("core:guest", args=[game.slug, "wrong"])
    assert phone.get(wrong).status_code == phone.post(wrong).status_code == 404
    assert fresh(guest).user is None


def test_a_private_link_ends_when_its_sale_is_moved(game, guest, client):
    client.get(link_of(guest))
    receipt = reverse("core:receipt", args=[game.slug])
    assert client.get(receipt).status_code == 200
    core.move(game=game, player=1, name="Hal", by=None)
    assert client.get(receipt).status_code == 302


def test_joining_needs_the_current_link_an_open_door_and_a_work_email(organiser):
    def join(token):
        Client().post(reverse("accounts:join", args=[token]), NEWCOMER)
        return User.objects.filter(name="Bob").exists()

    token = Office.get().invite_token
    assert not join("wrong")
    for joining_open, domains in [(False, []), (True, ["work.example"])]:
        accounts.set_joining(joining_open=joining_open, email_domains=domains, by=organiser)
        assert not join(token)
    accounts.set_joining(joining_open=True, email_domains=["example.com"], by=organiser)
    assert join(token)


def test_becoming_the_first_organiser_needs_the_link_and_a_site_with_none(player, phone):
    token = accounts.note_start(address="")
    phone.get(reverse("accounts:set-up", args=["wrong"]))
    OrganiserFactory()
    phone.get(reverse("accounts:set-up", args=[token]))
    assert not fresh(player).is_staff


def test_a_password_is_changed_only_with_the_old_one(player, phone):
    new = dict.fromkeys(["new_password1", "new_password2"], "another-horse-9")
    phone.post(reverse("accounts:password"), {"old_password": "a guess", **new})
    assert fresh(player).password == player.password


def test_a_reset_link_opens_only_if_it_is_the_newest_and_the_account_is_on(player):
    def opens(link):
        return Client().get(link, follow=True).context["validlink"]

    old, new = (accounts.issue_reset_link(user=player, by=None) for _ in "12")
    assert (opens(old), opens(new)) == (False, True)
    User.objects.update(is_active=False)
    assert not opens(new)


def test_an_organiser_cannot_erase_themselves(organiser):
    OrganiserFactory()
    with pytest.raises(Refusal):
        accounts.erase(user=organiser, by=organiser)


def test_a_form_sent_while_signed_out_is_offered_only_to_its_own_organiser(game, organiser, desk):
    url = admin_url(game, "pay_note")
    form = hidden_fields(desk.get(url)) | {"pay_note": "Ask Ann"}
    unsigned = signing.dumps(["page", organiser.pk, "Title"], salt="made elsewhere")

    def is_offered(fields, to):
        browser = Client()
        browser.post(url, fields)
        browser.force_login(to, "django.contrib.auth.backends.ModelBackend")
        return browser.get(reverse("admin:unsent")).status_code == 200

    assert is_offered(form, to=organiser)
    assert not is_offered(form, to=OrganiserFactory())
    assert not is_offered(form | {"form_stamp": unsigned}, to=organiser)


def test_a_colleagues_form_with_no_token_is_not_kept(game, desk):
    url = admin_url(game, "pay_note")
    colleague = client_of(OrganiserFactory())
    colleague.handler.enforce_csrf_checks = True
    assert colleague.post(url, hidden_fields(desk.get(url))).status_code == 403


def test_not_even_an_organiser_can_filter_by_a_secret_or_use_djangos_own_forms(game, desk):
    games = reverse("admin:core_game_changelist")
    assert desk.get(games, {"secret__gte": "a"}).status_code == 400
    assert desk.post(games, {"_save": ""}).status_code == 403
    assert desk.post(f"{games}{game.pk}/delete/", {"post": "yes"}).status_code == 404
