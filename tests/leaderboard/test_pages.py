from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.core import actions as core
from games.leaderboard.board import TOP
from sweepstake.accounts import actions as accounts

from ..factories import GameFactory, UserFactory
from ..helpers import hand, hidden_fields, play_real, text
from ..knockout.test_set_up import euro_starting

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return GameFactory(rows=1, columns=2)


def test_a_stranger_sees_ranks_needs_the_pot_and_the_news(client, game):
    hand(game, ["ITA", "BEL"], user=UserFactory(name="Far Off"))
    hand(game, ["ITA", "ENG"], ["MKD", "FRA"], user=UserFactory(name="Nearly There"))
    play_real(game.knockout.tournament, 25)
    page = text(client.get(game.get_absolute_url()))
    assert "Pot £6 Players 2 Cards 3" in page
    assert f"1 Nearly There {str(game.cards.last().uid)[:5]} 1 to go France 2 Far Off" in page
    assert "North Macedonia Could no longer get out of Group C · 17 June" in page
    assert "Results awaited" in page
    assert "Next matches" in page


def test_the_wall_is_searched_by_name_or_the_start_of_an_id(client, game):
    hand(game, ["ITA", "BEL"], ["ITA", "ENG"], user=UserFactory(name="Zoë Wombat"))
    uid = str(hand(game, ["MKD", "FRA"]).cards.get().uid)
    for wanted, found in [("", 3), (" ZOË  wom", 2), (uid[:5].upper(), 1), ("%", 0)]:
        page = client.get(f"/games/{game.slug}/cards/", {"q": wanted})
        assert page.text.count("data-card=") == found


def test_a_poll_is_empty_until_something_changes(phone, player, game):
    hand(game, ["ITA", "MKD"], user=player)
    seen = {"seen": phone.get(game.get_absolute_url()).context["board"].version}
    assert phone.get(f"/games/{game.slug}/poll/", seen).status_code == 204
    accounts.rename(user=player, name="Newly Named", by=player)
    assert "Newly Named" in text(phone.get(f"/games/{game.slug}/poll/", seen))


def test_the_page_changes_when_the_clock_passes_a_deadline_or_a_kickoff(client, monkeypatch):
    start = timezone.now()
    tournament = euro_starting(start + timedelta(hours=2))
    game = GameFactory(tournament=tournament, closes_at=start + timedelta(hours=1))
    for hours, status, awaited in [
        (0, "On sale", 0),
        (1, "Sales closed", 0),
        (3, "Sales closed", 1),
    ]:
        monkeypatch.setattr(timezone, "now", lambda hours=hours: start + timedelta(hours=hours))
        page = text(client.get(game.get_absolute_url()))
        assert f"Status {status}" in page
        assert page.count("Results awaited") == awaited


def test_a_player_below_the_top_is_sent_their_own_row_and_no_more(phone, player):
    game = GameFactory()
    costs = []
    for crowd in (TOP + 2, 60):
        for user in UserFactory.create_batch(crowd):
            core.buy(game=game, user=user, quantity=1)
        if not costs:
            core.buy(game=game, user=player, quantity=1)
        with CaptureQueriesContext(connection) as queries:
            page = phone.get(game.get_absolute_url())
        assert page.text.count("data-player=") == TOP + 1
        costs.append(len(queries))
    assert costs[0] == costs[1]
    assert phone.get(f"/games/{game.slug}/table/").text.count("data-player=") == TOP + 63


def test_an_expired_sign_in_gets_the_public_board_and_not_the_sign_in_page(client, game):
    client.cookies["sweepstake_session"] = "expired"
    update = client.get(f"/games/{game.slug}/poll/", headers={"HX-Request": "true"})
    assert update.status_code == 200
    assert "csrfmiddlewaretoken" not in hidden_fields(update)
    assert "Buy cards" in text(update)
