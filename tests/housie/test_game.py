import json
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.core import actions as core
from games.core.models import Game
from games.housie import actions
from games.rules.housie import ball_order
from games.rules.money import Payout
from sweepstake.admin.pages import admin_url
from sweepstake.refusal import ACCEPT_ALL, Refusal, Unconfirmed

from ..conftest import client_of
from ..factories import HousieFactory, OrganiserFactory, UserFactory
from ..helpers import call, hand, prizes, standings, text

pytestmark = pytest.mark.django_db

# Two tickets with the same top line, and one that shares nothing with them.
ANN = [1, 10, 20, 30, 40, 41, 50, 60, 70, 80, 2, 21, 42, 61, 81]
BOB = [1, 10, 20, 30, 40, 41, 50, 60, 70, 80, 2, 21, 42, 61, 82]
CAT = [5, 15, 25, 35, 45, 46, 55, 65, 75, 85, 6, 26, 47, 66, 86]
JSON = {"Accept": "application/json"}


def bag_game(*tickets, **options):
    game = HousieFactory(real_bag=True, **options)
    return game, [hand(game, ticket).cards.get().uid for ticket in tickets]


def won(game):
    return {award.prize: (award.players, award.at) for award in standings(game).awards}


def test_the_set_up_form_opens_a_game_with_the_usual_prizes(desk):
    form = desk.get("/admin/housie/setup/add/").context["form"]
    typed = {field.name: field.value() or "" for field in form} | {"currency": "INR", "price": "50"}
    preview = text(desk.post("/admin/housie/setup/add/", typed | {"strips": "True"}, follow=True))
    assert "A strip costs ₹50" in preview
    assert (
        "Early five 10%; Top line 15%; Middle line 15%; Bottom line 15%; Full house 45%" in preview
    )


def test_strips_are_priced_and_limited_as_strips(phone):
    game = HousieFactory(strips=True, batch_limit=2)
    page = phone.post(f"/games/{game.slug}/buy/", {"quantity": 2}, follow=True)
    assert page.text.count("data-to-mark") == 12
    assert standings(game).pot == 200
    numbers = sorted(int(n) for card in game.cards.all()[6:] for n in card.symbols)
    assert numbers == list(range(1, 91))


def test_the_completing_call_decides_and_a_tie_on_one_ball_is_shared():
    game, _ = bag_game(ANN, BOB, CAT, price=1001)
    call(game, *CAT[:4], *ANN[:5], 45, *ANN[5:])
    assert won(game) == {
        "main": ([1], 20),
        "early-five": ([1, 2], 9),
        "top": ([1, 2], 9),
        "middle": ([1, 2], 15),
        "bottom": ([1], 20),
    }
    assert standings(game).payouts[:3] == [
        Payout("main", 1, 1353),
        Payout("early-five", 1, 150),
        Payout("early-five", 2, 150),
    ]
    with pytest.raises(Refusal, match="game is over"):
        call(game, 90)


def test_four_corners_and_second_house():
    game, _ = bag_game(ANN, BOB, CAT, prizes=prizes(main=70, corners=10, second=20))
    call(game, 5, 45, 6, 86, *ANN)
    assert won(game) == {"main": ([1], 19), "corners": ([3], 4)}
    with pytest.raises(Refusal, match="second prize"):
        core.settle(game=game, by=None)
    call(game, 82)
    assert won(game)["second"] == ([2], 20)


def test_the_prizes_on_offer_add_up_to_the_pot_before_any_is_won():
    game = HousieFactory(price=199)
    core.buy(game=game, user=UserFactory(), quantity=3)
    now = standings(game)
    offered = {row.prize.key: row.amount for row in now.play.news(now)["prizes"]}
    assert offered == {"early-five": 59, "top": 89, "middle": 89, "bottom": 89, "main": 271}


def test_a_shared_full_house_takes_the_second_house_too():
    game, _ = bag_game(ANN, BOB, CAT, prizes=prizes(main=80, second=20))
    call(game, 81, 82, *ANN[:-1])
    core.settle(game=game, by=None)
    assert standings(game).payouts == [Payout("main", 1, 150), Payout("main", 2, 150)]


def test_claims_before_the_next_call_share_and_later_ones_are_false():
    game, (ann, bob, cat) = bag_game(ANN, BOB, CAT, by_claim=True)
    call(game, *ANN[:5], 5)
    assert won(game) == {}
    assert actions.claim(game=game, card=bob, by=None) == "Early five and Top line"
    with pytest.raises(actions.PausedForWinner):
        call(game, 6, automatic=True)
    actions.claim(game=game, card=ann, by=None)
    call(game, *CAT[1:5])
    with pytest.raises(Refusal, match="False claim"):
        actions.claim(game=game, card=cat, by=None)
    assert won(game) == {"early-five": ([1, 2], 6), "top": ([1, 2], 6)}


def test_a_false_claim_cannot_be_repeated_until_the_next_call():
    game, (ann,) = bag_game(ANN, by_claim=True)
    with pytest.raises(Refusal, match="No ball has been called"):
        actions.claim(game=game, card=ann, by=None)
    call(game, *ANN[:4])
    for reason in ("False claim", "already claimed on this ball"):
        with pytest.raises(Refusal, match=reason):
            actions.claim(game=game, card=ann, by=None)
    call(game, ANN[4])
    assert "Top line" in actions.claim(game=game, card=ann, by=None)


def test_a_claim_that_the_hosts_typo_made_false_counts_once_that_is_corrected():
    game, (ann, cat) = bag_game(ANN, CAT, by_claim=True, prizes=prizes(main=90, early_five=10))
    call(game, *ANN[:4], 4)  # the ball was 40
    with pytest.raises(Refusal, match="False claim"):
        actions.claim(game=game, card=ann, by=None)
    call(game, *CAT[:5])
    actions.claim(game=game, card=cat, by=None)
    with pytest.raises(Unconfirmed, match="changes who wins"):
        actions.correct(game=game, was=4, ball=40, by=None)
    actions.correct(game=game, was=4, ball=40, by=None, accept=ACCEPT_ALL)
    assert won(game) == {"early-five": ([1], 5)}
    logged = game.log.filter(event="claim").values_list("data", flat=True)
    assert list(logged) == [{"card": str(ann), "after": 5}, {"card": str(cat), "after": 10}]


def test_a_double_tap_repeats_the_answer_for_this_ball_alone():
    game, (ann,) = bag_game(ANN, by_claim=True)
    call(game, *ANN[:5])
    for _twice in range(2):
        assert actions.claim(game=game, card=ann, by=None) == "Early five and Top line"
    call(game, 7)
    with pytest.raises(actions.AlreadyWon):
        actions.claim(game=game, card=ann, by=None)


def test_a_full_house_unclaimed_after_ball_90_is_awarded_and_takes_the_rest():
    game, (ann, cat) = bag_game(ANN, CAT, by_claim=True, prizes=prizes(main=90, top=10))
    order = [*ANN, *(n for n in range(1, 91) if n not in ANN)]
    call(game, *order[:89])
    assert won(game) == {}
    call(game, order[89])
    assert standings(game).payouts == [Payout("main", 1, 200)]
    assert actions.claim(game=game, card=cat, by=None) == "Top line"
    assert "Full house" in actions.claim(game=game, card=ann, by=None)
    assert won(game)["main"] == ([1], 15)


def test_drawn_balls_follow_from_the_secret_and_the_log_and_are_never_taken_back(player):
    game = HousieFactory()
    with pytest.raises(Refusal, match="Nobody has a ticket"):
        call(game, count=1)
    core.buy(game=game, user=player, quantity=1)
    call(game, count=5)
    order = ball_order(bytes(game.secret), game.log.get(event="close").hash)
    assert list(standings(game).state.calls) == order[:5]
    with pytest.raises(Refusal, match="never taken back"):
        actions.correct(game=game, was=order[4], ball=None, by=None)
    with pytest.raises(Refusal, match="Sales closed"):
        core.buy(game=game, user=UserFactory(), quantity=1)


def test_a_real_bag_refuses_repeats_and_any_call_can_be_corrected():
    game, _ = bag_game(ANN, CAT)
    call(game, 1, 11, 20, 30, 40, 7)
    for ball, reason in [(11, "already been called"), (91, "from 1 to 90"), (None, "from 1 to 90")]:
        with pytest.raises(Refusal, match=reason):
            call(game, ball)
    with pytest.raises(Unconfirmed, match=r"changes who wins.*Top line, from nobody to Test"):
        actions.correct(game=game, was=11, ball=10, by=None)
    actions.correct(game=game, was=11, ball=10, by=None, accept=ACCEPT_ALL)
    actions.correct(game=game, was=7, ball=None, by=None)
    assert standings(game).state.calls == (1, 10, 20, 30, 40)
    assert won(game)["top"] == ([1], 5)


@pytest.mark.django_db(transaction=True)
def test_two_hosts_at_once_call_one_ball():
    game = HousieFactory()
    core.buy(game=game, user=UserFactory(), quantity=1)
    url = admin_url(game.housie, "call")

    def press(host):
        try:
            return host.post(url, {"after": 0}).json()
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(press, [client_of(OrganiserFactory()) for _ in range(6)]))
    assert sum("ball" in reply for reply in replies) == game.housie.calls.count() == 1


def test_the_second_half_of_a_double_click_calls_nothing(desk, player, monkeypatch):
    game = HousieFactory()
    core.buy(game=game, user=player, quantity=1)
    desk.post(admin_url(game.housie, "call"), {"after": 0})
    first = game.housie.calls.get()
    monkeypatch.setattr("django.utils.timezone.now", lambda: first.at)
    assert "ball" not in desk.post(admin_url(game.housie, "call"), {"after": 1}).json()


def test_only_ones_own_called_numbers_mark_and_marks_follow_to_another_device(phone, player):
    game, (other,) = bag_game(BOB)
    uid = hand(game, ANN, user=player).cards.get().uid
    call(game, 10, 5)
    revision = standings(game).game.revision
    url = f"/games/{game.slug}/tickets/{uid}/mark/"
    replies = [
        phone.post(url, {"mark": ball}, headers=JSON).json()["ok"] for ball in (10, 10, 20, 5, "x")
    ]
    assert replies == [True, True, False, False, False]
    assert phone.post(url.replace(str(uid), str(other)), {"mark": 10}).status_code == 404
    assert standings(game).game.revision == revision
    assert client_of(player).get(game.get_absolute_url()).text.count('aria-pressed="true"') == 1
    assert 'aria-pressed="true"' not in phone.post(url, {"unmark": 10}, follow=True).text


def test_automatic_marking_leaves_its_marks_when_switched_off(phone, player):
    game = HousieFactory(real_bag=True)
    hand(game, ANN, user=player)
    url = f"/games/{game.slug}/tickets/automatic/"
    phone.post(url, {"on": "on"})
    call(game, 1, 10)
    phone.post(url)
    call(game, 20)
    assert phone.get(game.get_absolute_url()).text.count('aria-pressed="true"') == 2


def test_the_host_checks_a_ticket_and_claims_for_a_player_on_paper(desk):
    game, (ann, _) = bag_game(ANN, CAT, by_claim=True)
    call(game, 7, *ANN[:8])
    url = admin_url(game.housie, "check")
    page = text(desk.get(url, {"id": str(ann)[:4].upper()}))
    assert "Top line ✓ Completed by 40, on call 6 Middle line Needs 70, 80" in page
    assert "No ticket in this game" in text(desk.get(url, {"id": "zz"}))
    assert "The claim is good" in text(desk.post(url, {"id": ann}))


def test_the_hosts_screen_shows_who_is_one_away(client):
    game, _ = bag_game(ANN, CAT)
    call(game, *ANN[:4])
    page = text(client.get(f"/games/{game.slug}/screen/host/"))
    assert f"Top line £0.30 One away: {game.players.first()} Middle" in page
    assert "Call it" not in page


def test_play_again_opens_one_new_game_with_the_same_settings(desk, client):
    game = HousieFactory(strips=True, by_claim=True, prizes=prizes(main=95, corners=5))
    for _twice in range(2):
        desk.post(admin_url(game.housie, "again"))
    again = Game.objects.exclude(pk=game.pk).get()
    assert (again.name, again.terms, again.on_sale) == ("Housie 2", game.terms, True)
    assert again.seal != game.seal
    assert "Next game: Housie 2" in text(client.get(game.get_absolute_url()))


def test_the_family_ticket_survives_a_reload_until_a_new_one_is_asked_for(client):
    first, again = (client.get("/housie/ticket/").context["tickets"] for _ in range(2))
    assert first == again != client.post("/housie/ticket/", follow=True).context["tickets"]


def tickets(*arguments):
    call_command("tickets", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_tickets_command():
    assert len(json.loads(tickets("--count=7", "--format=json"))) == 7
    printed = json.loads(tickets("--count=2", "--strips", "--format=json"))
    numbers = [n for ticket in printed[6:] for row in ticket["rows"] for n in row]
    assert len(numbers) == 6 * 27
    assert sorted(filter(None, numbers)) == list(range(1, 91))
    assert tickets().count('data-card="') == 6
    with pytest.raises(CommandError, match="--count must be"):
        tickets("--count=0")
