"""No page says what is no longer so."""

import re

import pytest
from django.test import Client

from games.core import actions
from sweepstake.accounts import actions as accounts
from sweepstake.admin.pages import admin_url
from sweepstake.refusal import ACCEPT_ALL

from ..core.test_books import little
from ..factories import DraftFactory, GameFactory, UserFactory
from ..helpers import enter, hand, hidden_fields, prizes, text

pytestmark = pytest.mark.django_db


def test_the_front_page_says_that_a_game_is_won_and_offers_no_second_order(phone, player):
    tournament, game = little()
    hand(game, "B", user=UserFactory(name="First Full"))
    enter(tournament, 1, (1, 0))
    actions.buy(game=GameFactory(selling="prepaid"), user=player, quantity=1)
    said = text(phone.get("/"))
    assert "First Full wins" in said
    assert "See my order" in said
    assert "In play" not in said
    assert "Buy cards" not in said


def test_back_after_buying_says_that_you_have_your_cards(phone, player):
    game = GameFactory()
    actions.buy(game=game, user=player, quantity=1)
    said = text(phone.get(f"/games/{game.slug}/buy/", follow=True))
    assert "You already have your cards" in said


def test_the_number_chosen_outlasts_an_expired_sign_in(phone):
    url = f"/games/{GameFactory().slug}/buy/"
    then = Client().post(url, {"quantity": 3}, follow=True).context["next"]
    assert re.findall(r'value="(\d)" required\s+checked', phone.get(then).text) == ["3"]


@pytest.mark.parametrize("page", ["receipt", "print"])
def test_someone_with_no_cards_is_told_so(phone, page):
    response = phone.get(f"/games/{GameFactory().slug}/{page}/")
    assert response.status_code == 200
    assert "Your account has no cards in it" in text(response)


def test_the_big_screen_invites_sales_only_while_they_are_open(client):
    game = GameFactory()
    assert "be the first" in text(client.get(f"/games/{game.slug}/screen/big/"))
    actions.close_sales(game=game, by=None)
    assert "be the first" not in text(client.get(f"/games/{game.slug}/screen/big/"))


def test_a_win_is_celebrated_again_only_for_a_new_winner(client):
    tournament, game = little()
    winner = hand(game, "B").player.user
    hand(game, "A")

    def keys():
        pages = (client.get(game.get_absolute_url() + page).text for page in ("", "screen/big/"))
        return [re.search(r'data-(?:celebrate|winners)="([^"]+)', page)[1] for page in pages]

    enter(tournament, 1, (1, 0))
    before = keys()
    accounts.rename(user=winner, name="New Name", by=winner)
    assert keys() == before
    enter(tournament, 1, (0, 1), accept=ACCEPT_ALL)
    assert not set(keys()) & set(before)


def test_what_would_change_names_the_old_winner_and_the_new(desk):
    tournament, game = little()
    old, new = (hand(game, team).player for team in "BA")
    enter(tournament, 1, (1, 0))
    actions.settle(game=game, by=None)
    enter(tournament, 1, (0, 1), accept=ACCEPT_ALL)
    assert f"Main prize: goes from {old} to {new}." in text(desk.get(admin_url(game, "settle")))


def test_a_card_that_takes_the_second_prize_says_so(client):
    tournament, game = little(prizes=prizes(main=70, second=30))
    second = [hand(game, team).player for team in "BD"][1]
    for number in (1, 2):
        enter(tournament, number, (1, 0))
        client.get(game.get_absolute_url())
    assert f"{second} Second prize" in text(client.get(f"/games/{game.slug}/cards/"))
    assert "Full" not in text(client.get(f"/games/{game.slug}/table/"))


def test_only_a_hash_that_is_missing_raises_the_alarm(client, player):
    game, other = GameFactory.create_batch(2)
    actions.buy(game=game, user=player, quantity=2)
    first, second = (str(card.uid) for card in game.cards.all())
    pasted = {
        first: f"ID of a card dealt to {player}",
        f"#{first[:5]}": "ID of a card",
        f"{first} {second}": "ID of a card",
        "Player number 1, bought today": "not a receipt’s hash",
        game.log.first().hash: "It is entry 1",
        actions.buy(game=other, user=player, quantity=1).receipt: "for another game",
    }
    for typed, answer in pasted.items():
        said = text(client.get(f"/games/{game.slug}/fair/", {"receipt": typed}))
        assert answer in said
        assert "has been rewritten" not in said


def test_a_game_is_opened_only_as_it_was_previewed(desk):
    game = DraftFactory(price=500)
    stale = hidden_fields(desk.get(admin_url(game)))
    actions.save_draft(game=game, prizes=prizes(main=100), price=2000, by=None)
    page = desk.post(admin_url(game, "open"), stale, follow=True)
    assert "the draft has changed" in text(page)
    assert "costs £20" in text(page)
    assert "The game is open" in text(
        desk.post(admin_url(game, "open"), hidden_fields(page), follow=True)
    )


def test_the_replay_of_a_cancelled_game_leaves_the_desk(desk):
    game = GameFactory(tournament__for_a_game=True)
    assert "Enter results" in text(desk.get("/admin/"))
    actions.cancel(game=game, by=None)
    assert "Enter results" not in text(desk.get("/admin/"))
