"""With an outside number, not even the secret tells the order of the balls."""

from copy import deepcopy

import pytest

from games.core import actions, record
from games.core.models import Game
from games.housie import actions as housie
from games.rules.housie import ball_order
from games.rules.state import Foul
from sweepstake.admin.pages import admin_url
from sweepstake.refusal import Refusal

from ..core.test_record import entry, rechained, saved
from ..factories import HousieFactory, UserFactory
from ..helpers import call, hand, hidden_fields, standings, text
from .test_game import ANN, BOB

pytestmark = pytest.mark.django_db

DICE = "five dice in the kitchen"


@pytest.fixture
def game():
    game = HousieFactory(outside_number=DICE, selling="prepaid")
    for name in ("First Buyer", "Second Buyer"):
        actions.sell(game=game, name=name, quantity=2, paid=False, by=None)
    return game


def play_out(game):
    while not standings(game).decided:
        call(game, count=1)
    actions.settle(game=game, by=None)


def test_the_form_offers_it_for_drawn_balls_and_the_terms_name_it(desk):
    form = {"price": "1", "currency": "GBP", "batch_limit": 5, "outside_number": DICE}
    refused = desk.post("/admin/housie/setup/add/", form | {"real_bag": "True"})
    assert "need no outside number" in text(refused)
    assert DICE in text(desk.post("/admin/housie/setup/add/", form, follow=True))
    actions.open_game(game=Game.objects.get(), by=None)
    assert Game.objects.get().terms["outside_number"] == DICE


def test_the_draw_waits_for_the_freeze_and_then_for_the_number(game, desk, client, player):
    order = actions.buy(game=game, user=player, quantity=1)
    with pytest.raises(Refusal, match="Freeze the tickets first"):
        call(game, count=1)
    with pytest.raises(Refusal, match="Freeze the tickets first"):
        actions.set_outside_number(game=game, numbers=[1], by=None)
    asked = desk.post(admin_url(game, "freeze"))
    assert f"the unpaid orders of {player} lapse" in text(asked)
    desk.post(admin_url(game, "freeze"), hidden_fields(asked))
    for too_late in (
        lambda: actions.fill_order(game=game, order=order.pk, by=None),
        lambda: actions.sell(game=game, name="Late", quantity=1, paid=True, by=None),
        lambda: actions.move(game=game, player=1, name="A Friend", by=None),
        lambda: call(game, count=1),
    ):
        with pytest.raises(Refusal):
            too_late()
    assert "Waiting for the outside number" in text(client.get(game.get_absolute_url()))

    url = admin_url(game, "outside")
    assert "Type whole numbers" in text(desk.post(url, {"numbers": "four 2"}))
    desk.post(url, {"numbers": "9 9"})
    desk.post(url, {"numbers": "6, 04 1;2 6"})
    play_out(game)
    frozen = game.log.get(event="freeze").hash
    calls = list(standings(game).state.calls)
    assert calls == ball_order(bytes(game.secret), f"{frozen}:1,2,4,6,6")[: len(calls)]
    assert record.check(saved(game)).outside_number == (1, 2, 4, 6, 6)
    assert record.check(saved(game)).replaced_numbers == ((9, 9),)
    for page in ("", "fair/"):
        said = text(client.get(game.get_absolute_url() + page))
        assert "first given as 9, 9, and then corrected to 1, 2, 4, 6, 6" in said


def test_the_number_is_fixed_by_the_first_ball_and_a_record_that_cheats_fails(game):
    actions.freeze(game=game, by=None)
    actions.set_outside_number(game=game, numbers=[3, 5], by=None)
    call(game, count=1)
    with pytest.raises(Refusal, match="fixed"):
        actions.set_outside_number(game=game, numbers=[4], by=None)
    play_out(game)
    honest = saved(game)
    at = honest["log"].index(entry(honest, "freeze"))
    cheats = {
        "but the secret gives": lambda log: log[at + 1]["data"].update(numbers=[3, 6]),
        "smallest first": lambda log: log[at + 1]["data"].update(numbers=[5, 3]),
        "without its outside number": lambda log: log.pop(at + 1),
        "frozen once": lambda log: log.insert(at, dict(log[at])),
        "after the freeze": lambda log: log.pop(at),
        "before the draw": lambda log: log.insert(at + 3, dict(log[at + 1])),
        "after sales had closed": lambda log: log.insert(at, log.pop(at - 2)),
    }
    for foul, cheat in cheats.items():
        cheat((copy := deepcopy(honest))["log"])
        with pytest.raises(Foul, match=foul):
            record.check(rechained(copy))


def test_playing_again_keeps_the_outside_number_and_the_prices_digits():
    game = HousieFactory(outside_number=DICE, currency="HUF", currency_digits=2)
    again = housie.play_again(game=game, by=None)
    assert (again.terms["outside_number"], again.price_text) == (DICE, game.price_text)


def test_a_void_is_said_to_change_a_winner_though_its_ticket_could_not_claim(client):
    game = HousieFactory(real_bag=True, by_claim=True)
    hand(game, ANN, user=UserFactory())
    rival = hand(game, BOB).cards.get().uid
    call(game, ANN[0])
    actions.set_voided(game=game, player=1, voided=True, reason="a test", by=None)
    call(game, *ANN[1:], *(ball for ball in BOB if ball not in ANN))
    housie.claim(game=game, card=rival, by=None)
    assert [change.player for change in standings(game).deciding_changes] == [1]
    assert "changed a winner" in text(client.get(f"/games/{game.slug}/screen/host/"))
