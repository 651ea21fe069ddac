"""A later round comes after the rounds that feed it, where times are missing or equal."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from importlib import import_module
from io import StringIO
from itertools import permutations
from unittest import mock
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from games.core import actions as core
from games.core import record
from games.rules.facts import Seat, Side, Slot
from games.rules.knockout import Knockout
from games.rules.record import verify
from games.tournaments import actions
from games.tournaments.importing import Options, export, read
from games.tournaments.importing.problems import BadFile
from games.tournaments.overview import Overview
from sweepstake.admin.pages import admin_url
from sweepstake.refusal import Refusal

from ..factories import GameFactory, TournamentFactory, UserFactory
from ..helpers import cup, day, enter, hand, hidden_fields, standings, text

pytestmark = pytest.mark.django_db

OPTIONS = Options(ZoneInfo("UTC"))
NOON = datetime(2021, 1, 15, 12, tzinfo=UTC)
QUARTERS = [f"QF,14/01/2021,{home},{away},3-1" for home, away in ("AB", "CD", "EF", "GH")]
FINALS_DAY = ["SF,15/01/2021,A,C,3-0", "SF,15/01/2021,E,G,3-0", "Final,15/01/2021,A,E,3-2"]
AS_PLAYED = ["BDFH", "CG", "E"]


def sheet(rows, header="Round,Date,Home,Away,Result"):
    return "\n".join([header, *rows]).encode()


def blank(rows):
    return [row.rpartition(",")[0] + "," for row in rows]


def plan_of(data, stored=None):
    return read(data, OPTIONS, stored, title="Cup").plan


def order_out(plan):
    """The teams that went out at each moment."""
    moments = {}
    for each in Overview(plan).departures:
        moments[each.moment] = moments.get(each.moment, "") + each.label.name
    return list(moments.values())


def home_sides_win(tournament):
    while (shown := Overview(tournament.plan())).unplayed:
        if line := next((each for each in shown.unplayed if each.teams), None):
            enter(tournament, line.fixture.number, (1, 0))
        else:
            seats = shown.progress.open_seats
            draw = dict(zip(seats, next(iter(seats.values())), strict=True))
            actions.name_teams(tournament=tournament, seats=draw, by=None)


@pytest.mark.parametrize(
    "names", [("QF", "SF", "Final"), ("1", "2", "3"), ("Heats", "Last four", "Title")]
)
@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize("first_day", ["14/01", "15/01"])
def test_a_sheet_with_no_times_imports_however_it_is_listed(names, backwards, numbered, first_day):
    called = dict(zip(("QF", "SF", "Final"), names, strict=True))
    rows = [row.replace("14/01", first_day).partition(",") for row in QUARTERS + FINALS_DAY]
    rows = [f"{called[name]},{rest}" for name, _comma, rest in rows][:: -1 if backwards else 1]
    rows = [f"{n if numbered else ''},{row}" for n, row in enumerate(rows, start=1)]
    header = "Match,Round,Date,Home,Away,Result"
    plan = plan_of(sheet(rows, header))
    assert order_out(plan) == AS_PLAYED
    assert plan_of(sheet(rows, header), plan) == plan
    assert order_out(plan_of(export.workbook(plan))) == AS_PLAYED
    assert order_out(plan_of(sheet(rows, header), plan_of(sheet(blank(rows), header)))) == AS_PLAYED


@pytest.mark.parametrize(
    "rows",
    [
        ["1,SF,A,B", "2,SF,C,D", "3,Final,Winner 1,Winner 2"],
        ["1,Final,W2,W3", "2,SF,A,B", "3,SF,C,D"],
        ["1,Final,Winner SF1,Winner SF2", "2,SF,A,B", "3,SF,C,D"],
        ["1,Title,W2,W3", "2,Heats,A,B", "3,Heats,C,D"],
        ["1,,W2,W3", "2,,A,B", "3,,C,D"],
        ["1,Final,To be announced,To be announced", "2,SF,A,B", "3,SF,C,D"],
        ["1,Heats,A,B", "2,Heats,C,D", "3,Title,TBA,TBA"],
        ["1,Round 2,TBA,TBA", "2,Round 1,A,B", "3,Round 1,C,D"],
        ["1,Final,A,C", "2,SF,A,B", "3,SF,C,D"],
        ["1,Final,TBA,TBA", "2,Third place,TBA,TBA", "3,SF,A,B", "4,SF,C,D"],
        ["1,SF,A,B", "2,SF,C,D", "3,Final,W1,W2", "4,Third place,L1,L2"],
    ],
)
def test_a_cup_on_one_day_can_be_played_through(rows):
    data = sheet([f"{row},15/01/2021" for row in rows], "Match,Round,Home,Away,Date")
    tournament = TournamentFactory(plan=plan_of(data))
    home_sides_win(tournament)
    assert order_out(tournament.plan()) == ["BD", "C"]


@pytest.mark.parametrize("numbers", list(permutations((5, 6, 7))))
def test_results_can_be_typed_in_any_order(numbers):
    tournament = TournamentFactory(plan=plan_of(sheet(QUARTERS + blank(FINALS_DAY))))
    for number in numbers:
        enter(tournament, number, (1, 0))
    assert order_out(tournament.plan()) == AS_PLAYED


def test_results_can_be_typed_all_at_once(desk):
    tournament = TournamentFactory(plan=plan_of(sheet(blank(QUARTERS + FINALS_DAY)[::-1])))
    url = admin_url(tournament, "results")
    scores = {
        f"m{n}-{end}_score": int(end == "home") for n in range(1, 8) for end in ("home", "away")
    }
    assert desk.post(url, hidden_fields(desk.get(url)) | scores).status_code == 302
    assert order_out(tournament.plan()) == AS_PLAYED


@pytest.mark.parametrize("labels", [("SF", "Final"), ("Heats", "Title"), ("", "")])
@pytest.mark.parametrize(
    ("times", "hours", "out"),
    [
        (("14:00", "15:00", ""), [14, 15, 15], ["B", "D", "C"]),
        (("", "", "10:00"), [10, 10, 10], ["BD", "C"]),
        (("", "15:00", ""), [12, 15, 15], ["B", "D", "C"]),
        (("", "", "15:00"), [12, 12, 15], ["BD", "C"]),
    ],
)
def test_a_match_with_no_time_keeps_its_turn_among_timed_ones(labels, times, hours, out):
    matches = [f"{labels[0]},A,B", f"{labels[0]},C,D", f"{labels[1]},A,C"]
    header = "Round,Home,Away,Date,Time,Result"
    rows = [f"{match},15/01/2021,{at},1-0" for match, at in zip(matches, times, strict=True)]
    untimed = plan_of(sheet([f"{match},15/01/2021,," for match in matches], header))
    for plan in (plan_of(sheet(rows, header)), plan_of(sheet(rows, header), untimed)):
        assert [each.kickoff.hour for each in plan.facts.schedule] == hours
        assert order_out(plan) == out


def test_a_final_timed_before_its_semi_finals_is_still_refused():
    rows = [
        "SF,15/01/2021 10:00,A,B,",
        "SF,15/01/2021 15:00,C,D,",
        "Final,15/01/2021 14:00,TBA,TBA,",
    ]
    with pytest.raises(BadFile) as refusal:
        plan_of(sheet(rows))
    assert "must kick off earlier" in refusal.value.problems[0]


@pytest.mark.parametrize("final", ["Final,,1A,2A", "Final,,A,B", "Decider,,A,B"])
@pytest.mark.parametrize("time", ["", " 15:00"])
def test_groups_and_knockouts_on_one_day(final, time):
    rows = [f"Groups,A,{pair},15/01/2021{time},1-0" for pair in ("A,B", "A,C", "B,C")]
    plan = plan_of(sheet([f"{final},15/01/2021,1-0", *rows], "Round,Group,Home,Away,Date,Result"))
    assert order_out(plan) == ["C", "B"]


def test_a_whole_round_is_later_than_the_round_before_it():
    quarters = [*QUARTERS[:3], QUARTERS[3].replace("14/01", "15/01")]
    assert order_out(plan_of(sheet(quarters + FINALS_DAY))) == ["BDF", "H", "CG", "E"]


def test_a_final_after_a_shoot_out_is_later_in_the_command_too():
    rows = ["SF,15/01/2021,Y,Z,1-1 (4-3 pens)", "SF,15/01/2021,A,X,1-0", "Final,15/01/2021,Y,A,1-0"]
    tournament = TournamentFactory(plan=plan_of(sheet(rows)))
    call_command("eliminations", tournament.slug, stdout=(out := StringIO()))
    assert out.getvalue().splitlines()[1:] == [
        "X,2021-01-15T12:00Z,full_time",
        "Z,2021-01-15T12:00Z,penalties",
        "A,2021-01-15T12:00Z,full_time",
    ]


def test_a_kickoff_can_move_onto_the_round_before_but_not_past_it():
    tournament = TournamentFactory(plan=cup())
    home_sides_win(tournament)
    for number in (3, 4):
        actions.reschedule(tournament=tournament, number=number, kickoff=day(0), by=None)
    assert order_out(tournament.plan()) == ["Team BTeam D", "Team C"]
    with pytest.raises(Refusal, match="must kick off earlier"):
        actions.reschedule(tournament=tournament, number=4, kickoff=day(-1), by=None)


def test_a_finalist_who_withdraws_keeps_the_semi_final_and_gives_a_walkover():
    rows = QUARTERS + FINALS_DAY[:2] + blank(FINALS_DAY[2:])
    tournament = TournamentFactory(plan=plan_of(sheet(rows)))
    actions.strike_out(tournament=tournament, teams=["E"], at=NOON, reason="", by=None)
    assert order_out(tournament.plan()) == AS_PLAYED
    assert not Overview(tournament.plan()).unplayed
    with pytest.raises(Refusal, match="had already gone out"):
        actions.strike_out(tournament=tournament, teams=["E"], at=NOON, reason="", by=None)


def game_on(tournament, version):
    with mock.patch("games.core.actions.lifecycle.RULES_VERSION", version):
        return GameFactory(tournament=tournament, rows=1, columns=1)


def one_day_cup():
    """The final is numbered first."""
    rows = ["1,Final,W2,W3", "2,SF,A,B", "3,SF,C,D"]
    data = sheet([f"{row},15/01/2021" for row in rows], "Match,Round,Home,Away,Date")
    return TournamentFactory(plan=plan_of(data))


@pytest.mark.parametrize(
    ("version", "provisional", "winners"), [(1, True, [1, 2]), (2, False, [1])]
)
def test_each_game_is_judged_by_the_rules_that_it_opened_under(
    client, version, provisional, winners
):
    tournament = one_day_cup()
    game = game_on(tournament, version)
    hand(game, ["B"])
    hand(game, ["C"])
    enter(tournament, 2, (1, 0))
    assert standings(game).main_award.provisional
    enter(tournament, 3, (1, 0))
    assert standings(game).main_award.provisional == provisional
    enter(tournament, 1, (1, 0))
    assert standings(game).main_award.players == winners
    assert not standings(game).why_not_settle
    race = text(client.get(f"/games/{game.slug}/about/race/"))
    assert race.count(" stamped.") == version


@pytest.mark.parametrize(("version", "winners"), [(1, 3), (2, 2)])
def test_a_settled_game_verifies_and_is_not_behind(version, winners):
    tournament = one_day_cup()
    game = game_on(tournament, version)
    for _ in "ABCD":
        core.buy(game=game, user=UserFactory(), quantity=1)
    home_sides_win(tournament)
    core.settle(game=game, by=None)
    game = standings(game).game
    saved = json.loads(record.dump(game))
    assert verify(saved, {"knockout": Knockout}).settled
    settled = saved["log"][-1]["data"]
    assert len(settled["cards"]["main"]) == winners
    assert settled["marks"] == {team: ["2021-01-15T12:00:00Z", "full_time"] for team in "BCD"}
    assert not game.rules.is_behind(game)


def stored_before(rows, sides):
    """As the first release stored this sheet: these matches have these teams and slots."""
    plan = plan_of(sheet(rows))
    facts = plan.facts
    for number, pair in sides.items():
        home, away = (Side(team or None, Slot.parse(slot)) for team, slot in pair)
        facts = facts.with_fixture(replace(facts.by_number[number], home=home, away=away))
    tournament = TournamentFactory(plan=replace(plan, facts=facts))
    migration = import_module("games.tournaments.migrations.0003_feed_rounds_that_share_a_kickoff")
    migration.mend(apps, mock.Mock(connection=connection))
    return tournament


@pytest.mark.parametrize(
    ("rows", "sides"),
    [
        (
            QUARTERS + blank([*FINALS_DAY[:2], "Final,15/01/2021,E,A,"]),
            {7: [("", "W3"), ("", "W1")]},
        ),
        (
            blank([*QUARTERS, *FINALS_DAY, "Third place,15/01/2021,G,C,"]),
            {7: [("A", "W1"), ("E", "W3")], 8: [("G", "L4"), ("C", "L2")]},
        ),
        (QUARTERS + FINALS_DAY, {}),
    ],
)
def test_a_stored_final_that_skipped_the_semi_finals_is_mended(rows, sides):
    def slots(plan):
        return [(each.home.slot, each.away.slot) for each in plan.facts.fixtures]

    assert slots(stored_before(rows, sides).plan()) == slots(plan_of(sheet(rows)))


def test_a_mended_final_keeps_its_result_while_an_erased_semi_final_is_entered_again():
    rows = [*QUARTERS, FINALS_DAY[0], *blank(FINALS_DAY[1:2]), FINALS_DAY[2]]
    tournament = stored_before(rows, {7: [("", "W1"), ("", "W3")]})
    assert order_out(tournament.plan()) == ["BDFH", "C", "E"]
    enter(tournament, 6, (3, 0))
    assert order_out(tournament.plan()) == AS_PLAYED


def test_a_stored_final_with_no_slots_is_drawn_after_the_semi_finals():
    rows = ["SF,15/01/2021,A,B,1-0", "SF,15/01/2021,C,D,1-0", "Final,15/01/2021,TBA,TBA,"]
    tournament = stored_before(rows, {3: [("", ""), ("", "")]})
    assert Overview(tournament.plan()).progress.open_seats[Seat(3, "home")] == ("A", "C")
    home_sides_win(tournament)
    assert order_out(tournament.plan()) == ["BD", "C"]
