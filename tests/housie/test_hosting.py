"""What the host and the winners are told."""

import pytest

from games.core import actions as core
from games.core.models import Game
from games.housie import actions
from sweepstake.admin.pages import admin_url
from sweepstake.refusal import ACCEPT_ALL, Refusal

from ..factories import HousieFactory, UserFactory
from ..helpers import call, hand, prizes, standings, text
from .test_game import ANN, BOB, JSON

pytestmark = pytest.mark.django_db


def test_a_winner_who_claims_again_is_told_so(phone, player, desk):
    game = HousieFactory(real_bag=True, by_claim=True)
    uid = hand(game, ANN, user=player).cards.get().uid
    url = f"/games/{game.slug}/tickets/{uid}/claim/"
    call(game, *ANN[:5])
    phone.post(url, headers=JSON)
    call(game, 7)
    told = "Already won: Early five and Top line. Nothing new to claim."
    assert phone.post(url, headers=JSON).json() == {"ok": True, "text": told}
    assert told in text(desk.post(admin_url(game.housie, "check"), {"id": uid}))
    call(game, *ANN[5:10])
    assert phone.post(url, headers=JSON).json()["text"] == "Your claim is good: Middle line!"


def test_a_winners_next_claim_counts_once_the_hosts_slip_is_corrected():
    game = HousieFactory(real_bag=True, by_claim=True)
    uid = hand(game, ANN).cards.get().uid
    call(game, *ANN[:5])
    actions.claim(game=game, card=uid, by=None)
    call(game, *ANN[5:9], 7)
    with pytest.raises(Refusal, match="Already won"):
        actions.claim(game=game, card=uid, by=None)
    actions.correct(game=game, was=7, ball=ANN[9], by=None, accept=ACCEPT_ALL)
    assert standings(game).winners["middle"] == [1]


def test_the_hosts_screen_shows_what_each_winner_gets_and_invites_no_sale(desk):
    game = HousieFactory(real_bag=True, price=1005, prizes=prizes(main=90, top=10))
    for name, ticket in {"Ann": ANN, "Bob": BOB}.items():
        hand(game, ticket, user=UserFactory(name=name))
    url = f"/games/{game.slug}/screen/host/"
    call(game, *ANN[:5])
    page = text(desk.get(url))
    assert "Top line £2.01 ✓ Ann £1.01 and Bob £1, on call 5" in page
    assert not any(word in page.lower() for word in ("buy", "join", "sale", "scan to"))
    call(game, *ANN[5:])
    assert "Won in all: Ann £19.10 and Bob £1" in text(desk.get(url))


@pytest.mark.parametrize("page", ["call", "again"])
def test_signing_in_again_after_a_press_leads_to_the_hosts_screen(desk, page):
    game = HousieFactory()
    assert desk.get(admin_url(game.housie, page)).url == f"/games/{game.slug}/screen/host/"
    assert Game.objects.count() == 1


def test_play_again_does_not_lead_to_a_cancelled_game():
    game = HousieFactory()
    core.cancel(game=actions.play_again(game=game, by=None), by=None)
    assert actions.play_again(game=game, by=None).on_sale


def test_a_full_house_that_needs_no_claim_after_ball_90_logs_none():
    game = HousieFactory(real_bag=True, by_claim=True, prizes=prizes(main=100))
    uid = hand(game, ANN).cards.get().uid
    call(game, *range(1, 91))
    assert actions.claim(game=game, card=uid, by=None) == "Full house"
    assert not game.log.filter(event="claim").exists()
