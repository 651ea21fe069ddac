"""People are who the page says."""

import re

import pytest
from django.test import Client

from games.core import actions
from games.core.names import told_apart
from sweepstake.accounts.models import Office
from sweepstake.admin.pages import admin_url

from ..conftest import client_of
from ..factories import PASSWORD, GameFactory, HousieFactory, UserFactory
from ..helpers import enter, hand, text
from .test_books import little
from .test_sales import buy

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return GameFactory()


@pytest.fixture
def link(game):
    sold = actions.sell(game=game, name="Paper Person", quantity=2, paid=True, by=None)
    return f"/games/{game.slug}/guest/{sold.player.guest_token}/"


def join(browser):
    form = {"name": "Now Joined", "email": "joined@example.com", "password": PASSWORD}
    return browser.post(f"/join/{Office.get().invite_token}/", form, follow=True)


def sign_in(browser):
    form = {"username": UserFactory().email, "password": PASSWORD}
    return browser.post("/sign-in/", form, follow=True)


@pytest.mark.parametrize("arrive", [join, sign_in])
def test_a_desk_buyer_is_offered_her_cards_and_dealt_no_second_batch(game, link, arrive):
    phone = Client()
    phone.get(link)
    assert "Are these your cards?" in text(arrive(phone))
    assert "Your cards" not in text(phone.get(game.get_absolute_url()))
    assert "Nothing was dealt" in text(buy(phone, game, 1))
    assert game.players.count() == 1

    for _tap in range(2):
        said = text(phone.post(link, follow=True))
        assert "They are now in your account" in said
        assert "Your cards" in said
        assert "Are these your" not in said
    assert "This link no longer works" in text(Client().get(link))


def test_someone_who_only_looked_at_a_link_can_say_so_and_buy(game, link, phone):
    phone.get(link)
    phone.post(link, {"not_mine": ""})
    assert "Your card" in text(buy(phone, game, 1))
    assert game.players.first().user is None


def test_each_link_that_a_shared_phone_has_opened_is_asked_about(game, link):
    other = actions.sell(game=game, name="Someone Else", quantity=1, paid=True, by=None).player
    second, phone = f"/games/{game.slug}/guest/{other.guest_token}/", Client()
    phone.get(link)
    phone.get(second)
    assert text(join(phone)).count("Are these your cards?") == 2
    phone.post(second, {"not_mine": ""})
    assert "Nothing was dealt" in text(buy(phone, game, 1))
    assert "Are these your" not in text(phone.post(link, follow=True))


def test_an_organiser_who_opens_a_link_is_not_shown_the_cards_as_their_own(game, link, desk):
    assert "The private link of Paper Person" in text(desk.get(link))
    said = text(desk.get(game.get_absolute_url()))
    assert "Your cards" not in said
    assert "Are these your" not in said


@pytest.mark.parametrize("make", [GameFactory, HousieFactory])
def test_only_a_desk_buyers_own_paper_carries_her_link(make, desk, phone, player):
    game = make()
    token = actions.sell(
        game=game, name="On Paper", quantity=2, paid=True, by=None
    ).player.guest_token
    actions.buy(game=game, user=player, quantity=1)
    for url in (admin_url(game, "print"), admin_url(game, "print_player", 1)):
        assert desk.get(url).text.count(f"/guest/{token}/") == 2
    assert token not in desk.get(admin_url(game, "print_player", 2)).text
    assert token not in phone.get(f"/games/{game.slug}/print/").text


def test_two_people_with_one_name_are_told_apart_everywhere(desk, client):
    tournament, game = little()
    winner, loser = (hand(game, team, user=UserFactory(name="Ann Lee")).player for team in "BA")
    enter(tournament, 1, (1, 0))
    said = text(client_of(loser.user).get(game.get_absolute_url()))
    assert "Ann Lee (#1) wins" in said
    assert "here you are Ann Lee (#2)" in said

    base = game.get_absolute_url()
    pages = [admin_url(game, name) for name in ("change", "settle", "players", "chat", "print")]
    pages += [admin_url(game, name, 1) for name in ("player", "void")]
    pages += [base + tab for tab in ("", "table/", "cards/", "about/race/", "screen/big/")]
    for url in pages:
        said = text(desk.get(url, follow=True))
        assert "Ann Lee (#1)" in said, url
        assert not re.search(r"Ann Lee(?! \(#)", said), url
    actions.settle(game=game, by=None)
    assert "Won by Ann Lee (#1)" in text(client.get("/"))
    assert winner.name == "Ann Lee"


def test_a_name_cannot_borrow_another_players_number():
    shown = told_apart({1: "Ann Lee", 2: "ann lée", 3: "Ann Lee (#1)", 4: "Ben"})
    assert shown == {1: "Ann Lee (#1)", 2: "ann lée (#2)", 3: "Ann Lee (#1) (#3)", 4: "Ben"}


def test_all_cards_of_sam_are_not_samanthas(game, client):
    for name in ("Sam", "Samantha"):
        actions.buy(game=game, user=UserFactory(name=name), quantity=2)
    one = client.get(f"/games/{game.slug}/cards/{game.cards.first().uid}/")
    said = text(client.get(re.search(r'href="([^"]+)">\s*All cards of Sam', one.text)[1]))
    assert "2 cards" in said
    assert "Samantha" not in said
