from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from games.core import actions
from games.core.models import Card, Player, Purchase
from games.rules import chain
from games.rules.cards import TeamDeck
from games.rules.deck import deal, seal
from sweepstake.admin.pages import admin_url
from sweepstake.refusal import Refusal

from ..conftest import client_of
from ..factories import GameFactory, TournamentFactory, UserFactory
from ..helpers import cup, enter, hand, hidden_fields, standings, text

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return GameFactory()


@pytest.fixture
def little():
    return GameFactory(tournament=TournamentFactory(plan=cup(together=False)), rows=1, columns=1)


def buy(phone, game, quantity, **fields):
    return phone.post(f"/games/{game.slug}/buy/", {"quantity": quantity, **fields}, follow=True)


def test_a_buyer_is_warned_and_then_shown_the_next_cards_of_the_sealed_deck(phone, game):
    offer = phone.get(f"/games/{game.slug}/buy/")
    assert "This is your only purchase" in text(offer)
    assert "data-card" not in offer.text
    page = buy(phone, game, 3, **hidden_fields(offer))
    secret = bytes(game.secret)
    expected = deal(TeamDeck.from_terms(game.terms), secret, start=0, quantity=3, dealt=())
    assert [card.uid for card in game.cards.all()] == [face.id for face in expected.values()]
    assert all(str(face.id) in page.text for face in expected.values())
    assert game.seal == seal(secret, game.terms)
    assert "You owe £6" in text(page)
    assert game.log.last().hash in text(phone.get(f"/games/{game.slug}/receipt/"))


def test_a_second_purchase_deals_nothing_and_shows_the_same_cards(phone, game):
    buy(phone, game, 2)
    page = buy(phone, game, 5)
    assert "already made your one purchase" in text(page)
    assert game.cards.count() == page.text.count("data-card=") == 2


def test_the_database_holds_one_purchase_for_each_player(game, player):
    purchase = actions.buy(game=game, user=player, quantity=1)
    with pytest.raises(IntegrityError), transaction.atomic():
        Player.objects.create(game=game, user=player, number=2)
    with pytest.raises(IntegrityError), transaction.atomic():
        Purchase.objects.create(player=purchase.player, quantity=1)


@pytest.mark.parametrize("quantity", [6, 0, -1, 10**30, "", "two", "1.5"])
def test_a_quantity_outside_the_limit_deals_nothing(phone, game, quantity):
    assert "Nothing was dealt" in text(buy(phone, game, quantity))
    assert not game.players.exists()


def test_a_stale_tab_is_refused_after_the_deadline(phone, monkeypatch):
    deadline = timezone.now() + timedelta(hours=1)
    game = GameFactory(closes_at=deadline)
    monkeypatch.setattr(timezone, "now", lambda: deadline)
    assert "so no cards were dealt" in text(buy(phone, game, 1))
    assert not game.cards.exists()
    with pytest.raises(Refusal, match="never reopen"):
        actions.set_deadline(game=game, closes_at=None, by=None)


def test_a_stale_tab_is_refused_after_the_organiser_closes_sales(phone, desk, game):
    desk.post(admin_url(game, "close"))
    assert "Sales closed on" in text(buy(phone, game, 1))
    assert "never reopen" in text(desk.post(admin_url(game, "deadline"), {"closes_at": ""}))


def test_the_first_result_closes_sales_and_clearing_it_does_not_reopen_them(phone, game):
    assert "have closed" in enter(game.knockout.tournament, 1, (0, 3))
    enter(game.knockout.tournament, 1)
    assert "Sales closed on" in text(buy(phone, game, 1))


def test_nobody_buys_on_terms_that_they_did_not_see(phone, game):
    stale = hidden_fields(phone.get(f"/games/{game.slug}/buy/"))
    actions.back_to_draft(game=game, by=None)
    actions.open_game(game=game, by=None)
    assert "terms have changed" in text(buy(phone, game, 1, **stale))


def test_a_deck_that_cannot_supply_the_whole_batch_sells_none_of_it(phone, little):
    actions.buy(game=little, user=UserFactory(), quantity=3)
    assert "only 1 different card left" in text(buy(phone, little, 2))
    buy(phone, little, 1)
    assert len({card.uid for card in little.cards.all()}) == 4


def test_the_log_is_chained_and_names_nobody(game, player):
    actions.buy(game=game, user=player, quantity=2)
    actions.set_voided(game=game, player=1, voided=True, reason="a private matter", by=None)
    previous = chain.START
    for entry in game.log.values("number", "at", "event", "data", "hash"):
        stored = entry.pop("hash")
        assert chain.link(previous, **entry) == stored
        assert player.name not in str(entry)
        assert "private" not in str(entry)
        previous = stored
    assert list(game.log.values_list("event", flat=True)) == ["open", "deal", "void"]


def test_cards_and_log_entries_never_change(game, player):
    actions.buy(game=game, user=player, quantity=1)
    for row in (game.cards.get(), game.log.last()):
        for change in (row.save, row.delete):
            with pytest.raises(TypeError):
                change()


def test_voiding_withdraws_cards_and_never_allows_a_second_purchase(desk, phone, game):
    buy(phone, game, 2)
    desk.post(admin_url(game, "void", 1), {"reason": "asked to leave"})
    assert (standings(game).pot, standings(game).cards) == (0, [])
    assert "has voided your purchase" in text(buy(phone, game, 1))
    desk.post(admin_url(game, "restore", 1))
    assert (standings(game).pot, len(standings(game).cards)) == (400, 2)


def test_after_a_result_only_an_unpaid_purchase_without_a_prize_can_be_voided(little):
    for card in "ABC":
        hand(little, card)
    actions.set_paid(game=little, players=[1], paid=True, by=None)
    enter(little.knockout.tournament, 1, (1, 0))
    for number, reason in [(1, "only an unpaid"), (2, "holds a prize")]:
        with pytest.raises(Refusal, match=reason):
            actions.set_voided(game=little, player=number, voided=True, reason="test", by=None)
    actions.set_voided(game=little, player=3, voided=True, reason="test", by=None)
    assert standings(little).pot == 400


def test_a_game_goes_back_to_draft_only_until_its_first_sale(game, player):
    first_seal = game.seal
    actions.back_to_draft(game=game, by=None)
    actions.open_game(game=game, by=None)
    assert game.seal != first_seal
    actions.buy(game=game, user=player, quantity=1)
    with pytest.raises(Refusal, match="Cards have been sold or ordered"):
        actions.back_to_draft(game=game, by=None)


def test_cancelling_lists_the_refunds(desk, phone, game):
    for quantity in (3, 1):
        actions.buy(game=game, user=UserFactory(), quantity=quantity)
    desk.post(admin_url(game, "players"), {"paid": 1})
    page = text(desk.post(admin_url(game, "cancel"), follow=True))
    assert page.count("Hand over") == page.count("Hand over £6") == 1
    assert "has been cancelled" in text(buy(phone, game, 1))


@pytest.mark.django_db(transaction=True)
def test_a_rush_of_purchases_gives_one_each_and_no_card_twice():
    game = GameFactory(rows=1, columns=2)  # 240 different cards, so repeats are common
    users = UserFactory.create_batch(40)
    phones = [client_of(user) for user in users for _tab in range(3)]

    def press_buy(phone):
        try:
            return phone.post(f"/games/{game.slug}/buy/", {"quantity": 3}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(24) as pool:
        assert set(pool.map(press_buy, phones)) == {302}
    assert [each.number for each in game.players.all()] == list(range(1, 41))
    secret = bytes(game.secret)
    in_order = deal(TeamDeck.from_terms(game.terms), secret, start=0, quantity=120, dealt=())
    cards = Card.objects.order_by("purchase__player__number", "position")
    assert [card.uid for card in cards] == [face.id for face in in_order.values()]
    assert game.log.count() == 41
