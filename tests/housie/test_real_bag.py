"""Numbers that arrive late or twice, and putting the calls right."""

import json
import random
from contextlib import suppress

import pytest

from games.core import actions as core
from games.core import record
from games.housie import actions
from games.rules.housie import Housie
from games.rules.record import verify
from games.rules.state import Foul
from sweepstake.admin.pages import admin_url
from sweepstake.refusal import ACCEPT_ALL, Refusal, Unconfirmed

from ..conftest import client_of
from ..factories import HousieFactory, OrganiserFactory, UserFactory
from ..helpers import call, hidden_fields, prizes, standings, text
from .test_game import ANN, BOB, CAT, bag_game, won

pytestmark = pytest.mark.django_db


def calls(game):
    return list(standings(game).state.calls)


@pytest.fixture
def send(desk):
    def sent(game, key, ball, seen=(), **more):
        fields = {"key": key, "ball": ball, "seen": " ".join(map(str, seen)), **more}
        return desk.post(admin_url(game.housie, "call"), fields).json()

    return sent


def test_a_number_sent_twice_counts_once_even_after_it_is_taken_back(send):
    game, _ = bag_game(ANN)
    assert send(game, "a", 7) == send(game, "a", 7) == {"ball": 7}
    assert calls(game) == [7]
    actions.correct(game=game, was=7, ball=None, by=None)
    assert send(game, "a", 7) == {"ball": 7}
    assert calls(game) == []


def test_a_refused_number_can_be_sent_again_when_it_is_right(send):
    game, _ = bag_game(ANN)
    call(game, 7)
    assert send(game, "a", 7, [7])["told"] == "7 has already been called."
    for typed in ("x", 0, 91):
        assert send(game, "a", typed, [7])["told"] == "Type a number from 1 to 90."
    assert send(game, "a", 8, [7]) == {"ball": 8}
    assert calls(game) == [7, 8]


def test_a_number_that_crossed_another_hosts_waits_to_be_placed(send):
    game, _ = bag_game(ANN)
    call(game, 7, 33, 44)
    assert [label for label, _ in send(game, "a", 11, [7])["answers"]] == [
        "Before 33",
        "Before 44",
        "After 44",
    ]
    assert calls(game) == [7, 33, 44]
    send(game, "a", 11, [7], before=44)
    assert send(game, "b", 22, [7, 11])["answers"][0][0] == "Before 44"  # never ahead of 11
    assert send(game, "b", 44, [7, 11]) == {"ball": 44}  # both hosts typed it
    assert calls(game) == [7, 33, 11, 44]


def test_a_number_after_the_deciding_ball_is_left_over(send):
    game, _ = bag_game(ANN)
    call(game, *ANN)
    reply = send(game, "a", 7, ANN)
    assert reply["over"]
    assert "Left over" in reply["told"]


def test_a_drawn_game_takes_no_typed_or_inserted_number(send):
    game = HousieFactory()
    core.buy(game=game, user=UserFactory(), quantity=1)
    assert "draws the balls" in send(game, "a", 7)["told"]
    with pytest.raises(Refusal, match="drawn ball"):
        actions.insert(game=game, ball=7, before=8, by=None)


def test_a_missed_ball_takes_a_decided_game_to_its_real_winner():
    game, _ = bag_game(ANN, BOB, prizes=prizes(main=100))
    call(game, *ANN[:-1], 7, 82)  # 81 came out before 7
    assert won(game) == {"main": ([2], 16)}
    with pytest.raises(Unconfirmed, match="changes who wins") as question:
        actions.insert(game=game, ball=81, before=7, by=None)
    assert 81 not in calls(game)
    actions.insert(game=game, ball=81, before=7, by=None, accept=question.value.token)
    assert won(game) == {"main": ([1], 15)}
    assert game.log.last().data == {"call": 15, "ball": 81}


def test_claims_stay_with_the_ball_that_they_were_made_on():
    game, (ann, cat) = bag_game(ANN, CAT, by_claim=True, prizes=prizes(main=90, early_five=10))
    for balls, ticket in [(ANN[:4], ann), ([7], ann), (CAT[:5], cat)]:
        call(game, *balls)
        with suppress(Refusal):
            actions.claim(game=game, card=ticket, by=None)
    assert won(game) == {"early-five": ([2], 10)}
    actions.insert(game=game, ball=40, before=7, by=None, accept=ACCEPT_ALL)
    assert [claim.after for claim in standings(game).state.claims] == [4, 6, 11]
    assert won(game) == {"early-five": ([1], 6)}
    with pytest.raises(Unconfirmed, match="7 is not the last call"):
        actions.correct(game=game, was=7, ball=None, by=None)
    actions.correct(game=game, was=7, ball=None, by=None, accept=ACCEPT_ALL)
    assert [claim.after for claim in standings(game).state.claims] == [4, 5, 10]


@pytest.mark.parametrize("seed", range(4))
def test_a_game_with_every_kind_of_amendment_verifies(seed, client, monkeypatch):
    monkeypatch.setattr("games.core.actions.lifecycle.RULES_VERSION", 1 + seed % 2)
    dice, game = random.Random(seed), HousieFactory(real_bag=True, by_claim=seed > 1)
    core.buy(game=game, user=UserFactory(), quantity=2)
    core.buy(game=game, user=UserFactory(), quantity=2)
    cards, expected = [card.uid for card in game.cards.all()], []
    as_host = {"game": game, "by": None, "accept": ACCEPT_ALL}
    while not standings(game).decided:
        ball = dice.choice([n for n in range(1, 91) if n not in expected])
        at, roll = dice.randrange(len(expected) or 1), dice.random() if expected else 1
        if roll < 0.15:
            actions.insert(ball=ball, before=expected[at], **as_host)
            expected.insert(at, ball)
        elif roll < 0.25:
            actions.correct(was=expected.pop(at), ball=None, **as_host)
        elif roll < 0.3:
            actions.correct(was=expected[at], ball=ball, **as_host)
            expected[at] = ball
        else:
            call(game, ball)
            expected.append(ball)
        with suppress(Refusal):
            actions.claim(game=game, card=dice.choice(cards), by=None)
    assert calls(game) == expected
    core.settle(game=game, by=None)
    assert verify(json.loads(record.dump(game)), {"housie": Housie}).settled
    describe = game.rules.describe(game)
    entries = game.log.filter(event__in=["insert", "remove"])
    assert {describe(each.event, each.data).split()[0] for each in entries} == {"Number", "Call"}


@pytest.mark.parametrize(
    ("event", "data", "real_bag"),
    [
        ("insert", {"call": 0, "ball": 9}, True),
        ("insert", {"call": 3, "ball": 9}, True),
        ("insert", {"call": 1, "ball": 8}, True),
        ("insert", {"call": 1, "ball": 91}, True),
        ("insert", {"call": 1, "ball": 9}, False),
        ("remove", {"call": 0}, True),
        ("remove", {"call": 2}, True),
        ("remove", {"call": 1}, False),
    ],
)
def test_a_record_may_not_amend_what_is_not_there(event, data, real_bag):
    with pytest.raises(Foul):
        Housie({"prizes": [], "real_bag": real_bag}, [7, 8]).after(event, data)


@pytest.mark.parametrize(
    ("page", "typed", "told", "after"),
    [
        ("correct", {"was": 9}, "9 has been taken back.", [7, 8]),
        ("correct", {"was": 8, "ball": 3}, "8 has been corrected to 3.", [7, 3, 9]),
        ("insert", {"ball": 3, "before": 8}, "3 is now among the calls", [7, 3, 8, 9]),
    ],
)
def test_a_double_tap_or_a_second_host_amends_once(desk, page, typed, told, after):
    game, _ = bag_game(ANN)
    call(game, 7, 8, 9)
    url, other = admin_url(game.housie, page), client_of(OrganiserFactory())
    forms = {host: hidden_fields(host.get(url)) | typed for host in (desk, other)}
    for host in (desk, desk, other):
        assert host.post(url, forms[host]).status_code == 302
    assert text(desk.get(f"/games/{game.slug}/screen/host/")).count(told) == 1
    assert calls(game) == after


def test_a_stale_tab_changes_no_other_call_unasked(desk):
    game, _ = bag_game(ANN)
    call(game, 7, 8, 9)
    actions.correct(game=game, was=7, ball=3, by=None)
    url = admin_url(game.housie, "correct")
    assert "7 has not been called" in text(desk.post(url, {"was": 7, "ball": 4}))
    assert "8 is not the last call" in text(desk.post(url, {"was": 8}))
    assert calls(game) == [3, 8, 9]
