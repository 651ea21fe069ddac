"""What a listener learns, and that it learns it inside the transaction."""

from zoneinfo import ZoneInfo

import pytest
from django.db import connection

from games.core import actions as core
from games.core import events as of_games
from games.housie import actions as housie
from games.tournaments import actions as tournaments
from games.tournaments import events as of_tournaments
from games.tournaments import importing
from games.tournaments.importing import export
from games.tournaments.models import Upload
from sweepstake.events import happened
from sweepstake.refusal import ACCEPT_ALL, Unconfirmed

from ..factories import GameFactory, HousieFactory, TournamentFactory, UserFactory
from ..helpers import call, cup, enter, hand, standings

pytestmark = pytest.mark.django_db


def two_cards():
    """Player 1 needs B to go out, and player 2 needs A."""
    game = GameFactory(name="Cup", tournament=TournamentFactory(plan=cup()), rows=1, columns=1)
    hand(game, "B", user=UserFactory(name="Ann"))
    hand(game, "A", user=UserFactory(name="Bob"))
    return game, game.knockout.tournament


def of_kind(heard, *kinds):
    return [each for each in heard if isinstance(each, kinds)]


def test_a_listener_can_tell_a_games_whole_story(heard):
    game, tournament = two_cards()
    assert of_kind(heard, of_games.Opened) == [of_games.Opened(game)]
    heard.clear()
    enter(tournament, 1, (1, 0))
    assert [(each.key, str(each)) for each in heard] == [
        ("tournaments.ResultSaved", "Saved Team A 1–0 Team B."),
        ("tournaments.WentOut", "Out: Team B."),
        ("following.TournamentChanged", "Saved Team A 1–0 Team B."),
        ("core.LeadChanged", "“Cup” is now led by Ann."),
        ("core.Won", "“Cup” is provisionally won by Ann."),
        ("core.SalesClosed", "Sales of “Cup” have closed."),
    ]
    assert [team.code for team in heard[1].teams] == ["B"]

    heard.clear()
    enter(tournament, 1, (0, 1), accept=ACCEPT_ALL)
    enter(tournament, 2, (1, 0))
    core.settle(game=game, by=None)
    corrected, back = of_kind(heard, of_tournaments.ResultCorrected, of_tournaments.BackIn)
    assert (corrected.match.result.score, back.teams[0].code) == ((0, 1), "B")
    assert of_kind(heard, of_games.LeadChanged, of_games.Won, of_games.Settled) == [
        of_games.LeadChanged(game, [2]),
        of_games.Won(game, "main", [2], provisional=True),
        of_games.Won(game, "main", [2], provisional=False),
        of_games.Settled(game, again=False),
    ]


def test_a_win_that_is_taken_back_is_announced(heard):
    game, tournament = two_cards()
    enter(tournament, 1, (1, 0))
    enter(tournament, 1, accept=ACCEPT_ALL)
    assert of_kind(heard, of_games.NoLongerWon) == [of_games.NoLongerWon(game, "main")]


@pytest.mark.parametrize("by_claim", [False, True])
def test_housie_announces_its_wins(heard, by_claim):
    game = HousieFactory(real_bag=True, by_claim=by_claim)
    core.buy(game=game, user=UserFactory(), quantity=1)
    [ticket] = standings(game).cards
    call(game, *map(int, ticket.symbols[:5]))
    if by_claim:
        assert not of_kind(heard, of_games.Won)
        told = housie.claim(game=game, card=ticket.id, by=None)
        assert "Top line" in told
        assert "top" in told.events[0].prizes
    assert of_games.Won(game, "top", [1], provisional=False) in heard
    housie.correct(game=game, was=int(ticket.symbols[4]), ball=None, by=None, accept=ACCEPT_ALL)
    assert of_games.NoLongerWon(game, "top") in heard


@pytest.mark.django_db(transaction=True)
def test_a_listeners_rows_last_only_if_the_verb_commits():
    game, tournament = two_cards()
    enter(tournament, 1, (1, 0))
    workbook, calls = export.workbook(tournament.plan()), []

    def outbox(event, **kwargs):
        calls.append(connection.in_atomic_block)
        Upload.objects.create(name=event.key, data=b"")

    happened.connect(outbox)
    with pytest.raises(Unconfirmed) as question:
        enter(tournament, 1, (0, 1))
    asked = len(calls)
    options = importing.Options(ZoneInfo("UTC"), name="Another name")
    tournaments.preview_import(
        data=workbook, file_name="cup.xlsx", options=options, tournament=tournament, by=None
    )
    assert 0 < asked < len(calls)
    assert not Upload.objects.exists()

    enter(tournament, 1, (0, 1), accept=question.value.token)
    happened.disconnect(outbox)
    assert Upload.objects.filter(name="core.Won").count() == 1
    assert all(calls)
    assert standings(game).main_award.players == [2]
