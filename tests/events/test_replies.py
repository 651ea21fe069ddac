"""Verbs hand back facts, in strings that older programs can go on using as strings."""

import pickle

import pytest
from django.utils import timezone, translation

from games.core import actions as core
from games.core import events as of_games
from games.core.actions import ledger
from games.core.models import Selling
from games.following.actions import follow_tournament
from games.rules.results import Result
from games.tournaments import actions as tournaments
from games.tournaments.editing import Edit
from games.tournaments.plan import Label
from games.tournaments.signals import Notice, changed
from sweepstake.accounts import actions as accounts
from sweepstake.events import Remark, Told
from sweepstake.refusal import Unconfirmed, confirm

from ..factories import HousieFactory, TournamentFactory, UserFactory
from ..helpers import call, cup, day, enter, hand, standings
from .test_listening import two_cards

pytestmark = pytest.mark.django_db


def asked(verb, *args, **kwargs):
    with pytest.raises(Unconfirmed) as question:
        verb(*args, **kwargs)
    return question.value


def test_a_reply_is_a_string_that_can_be_said_again_in_another_language(german):
    _game, tournament = two_cards()
    told = enter(tournament, 1, (1, 0))
    assert told == (
        "Saved Team A 1–0 Team B. Out: Team B. Sales of “Cup” have closed. "
        "“Cup” is provisionally won by Ann."
    )
    assert pickle.loads(pickle.dumps(told)).events == told.events
    with translation.override(german):
        assert Told(*told.events).startswith("«Saved Team A 1–0 Team B.» «Out: Team B.»")


def test_the_ledgers_warnings_are_strings_and_are_empty_when_there_is_none(player):
    game = HousieFactory(selling=Selling.PREPAID)
    core.buy(game=game, user=player, quantity=1)
    lapse = ledger.stop_selling(game)
    assert lapse == f"In “Housie”, the unpaid orders of {player} lapse, and will never be dealt."
    assert lapse.events == [of_games.OrdersLapse(game, [player.pk])]
    assert ledger.stop_selling(game) == ledger.winner_change(standings(game), standings(game)) == ""


def test_notices_are_three_strings_that_carry_their_facts():
    game, tournament = two_cards()
    before = tournament.facts()
    after = before.with_result(1, Result((1, 0)))
    [notice] = follow_tournament(
        tournament=tournament, facts=after, before=before, summary="In words.", by=None
    )
    news, warning, alarm = notice
    assert Notice._fields == ("news", "warning", "alarm")
    assert (warning, alarm) == ("This changes who wins “Cup”: from nobody to Ann.", "")
    assert news.events[-1] == of_games.Won(game, "main", [1], provisional=True)
    assert game.audit.first().text == "In words."


def test_a_receiver_that_knows_only_strings_still_works(organiser):
    tournament, given = TournamentFactory(plan=cup()), {}

    def receiver(**arguments):
        given.update(arguments)
        return [Notice("News.", "A warning.", "An alarm.")]

    changed.connect(receiver)
    question = asked(enter, tournament, 1, (1, 0), by=organiser)
    told = enter(tournament, 1, (1, 0), by=organiser, accept=question.token)
    changed.disconnect(receiver)
    assert question.consequences == ["An alarm."]
    assert told == "Saved Team A 1–0 Team B. Out: Team B. News."
    assert given.keys() == {"signal", "sender", "tournament", "facts", "before", "summary", "by"}
    assert (given["summary"], given["by"]) == ("Saved Team A 1–0 Team B.", organiser)


def test_an_edit_still_takes_plain_words():
    tournament = TournamentFactory(plan=cup())
    edit = Edit(tournament, None)
    edit.note(["First."])
    assert edit.save(["Second."], accept="", gist="In short.") == "In short."
    assert [each.text for each in tournament.audit.all()[:2]] == ["Second.", "First."]


def test_plain_strings_can_still_be_confirmed():
    question = asked(confirm, ["One.", "Two."], "")
    assert (question.consequences, str(question)) == (["One.", "Two."], "One. Two.")
    assert question.events == [Remark("One."), Remark("Two.")]
    confirm(["One.", "Two."], question.token)
    asked(confirm, ["One.", "Three."], question.token)


def test_a_yes_outlasts_a_change_of_language_zone_or_names(organiser, german):
    game, tournament = two_cards()
    for number in (1, 2, 4):
        enter(tournament, number, (1, 0))
    first = asked(enter, tournament, 1, (0, 1))
    assert "Team A 1–0 Team C" in str(first)
    assert "from Ann to Bob" in str(first)

    accounts.rename(user=game.players.first().user, name="Anne", by=organiser)
    tournaments.relabel(tournament=tournament, team="C", label=Label("Chad"), by=None)
    with translation.override(german), timezone.override("Asia/Tokyo"):
        second = asked(enter, tournament, 1, (0, 1))
        assert "Chad" in str(second)
        assert "«from Anne to Bob»" in str(second)
        assert second.token == first.token
        enter(tournament, 1, (0, 1), accept=first.token)
    assert standings(game).main_award.players == [2]


def test_so_does_every_other_question(organiser, german):
    buyer, prepaid = UserFactory(name="Ann Lee"), HousieFactory(selling=Selling.PREPAID)
    core.sell(game=prepaid, name="Cat", quantity=1, paid=True, by=None)
    core.buy(game=prepaid, user=buyer, quantity=1)
    tournament = TournamentFactory(plan=cup())
    strike = {"tournament": tournament, "at": day(-1), "reason": "", "by": None}
    tournaments.strike_out(teams=["A"], **strike)
    sale = {"game": prepaid, "quantity": 1, "paid": True, "by": None}

    def questions():
        return [
            asked(call, prepaid, count=1),
            asked(core.sell, name="cat", **sale),
            asked(core.sell, name="ann lee", **sale),
            asked(core.sell, user=buyer, **sale),
            asked(tournaments.strike_out, teams=["C"], **strike),
        ]

    before = questions()
    accounts.rename(user=buyer, name="ANN LEE", by=organiser)
    with translation.override(german):
        after = questions()
    assert all(str(each).startswith("«") for each in after)
    assert [each.token for each in after] == [each.token for each in before]
    assert len({each.token for each in before}) == len(before)


def test_other_consequences_in_the_same_words_need_another_yes():
    game = HousieFactory(selling=Selling.PREPAID)
    core.sell(game=game, name="Cat", quantity=1, paid=True, by=None)
    order = core.buy(game=game, user=UserFactory(name="Ann Lee"), quantity=1)
    first = asked(call, game, count=1)
    core.cancel_order(game=game, order=order.pk, by=None)
    core.buy(game=game, user=UserFactory(name="Ann Lee"), quantity=1)
    assert str(asked(call, game, count=1, accept=first.token)) == str(first)


def test_another_winner_needs_another_yes():
    game, tournament = two_cards()
    hand(game, "D")
    enter(tournament, 1, (1, 0))
    first = asked(enter, tournament, 1, (0, 1))
    enter(tournament, 2, (1, 0))
    assert asked(enter, tournament, 1, (0, 1)).token != first.token
