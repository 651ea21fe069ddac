import random
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.facts import Entrant, Facts, Fixture, Side, Stage, Strike, Tiebreak
from games.rules.moments import Moment
from games.rules.progress import Cause, progress
from games.rules.results import Result
from games.tournaments import bundled

from ..helpers import cup, day

REAL = ["euro-2020", "world-cup-2018", "world-cup-2022", "world-cup-2026"]


def moments(facts):
    return {team: how.moment for team, how in progress(facts).exits.items()}


def groups_of(*groups, tiebreak=Tiebreak.HEAD_TO_HEAD, places=2, best_thirds=0):
    """Each group is a list of (home, away, score or None), played on consecutive days."""
    entrants, fixtures = {}, []
    for name, matches in zip("ABC", groups, strict=False):
        for when, (home, away, score) in enumerate(matches):
            entrants |= {home: name, away: name}
            sides, result = (Side(home), Side(away)), score and Result(score)
            fixtures.append(Fixture(len(fixtures) + 1, Stage.GROUP, "", day(when), *sides, result))
    teams = tuple(map(Entrant._make, entrants.items()))
    return Facts(teams, tuple(fixtures), tiebreak, places, best_thirds)


@pytest.mark.parametrize("slug", REAL)
@pytest.mark.parametrize("seed", range(3))
def test_group_results_in_any_order_never_cross_off_a_team_early(slug, seed):
    real = bundled.plans()[slug].facts
    final = moments(real)
    matches = [each for each in real.fixtures if each.stage == Stage.GROUP]
    random.Random(seed).shuffle(matches)
    facts = real.before_play()
    for match in matches:
        facts = facts.with_result(match.number, match.result)
        for team, moment in moments(facts).items():
            assert progress(real).exits[team].cause == Cause.GROUP
            assert moment >= final[team]
    expected = {team: at for team, at in final.items() if team in progress(real).groups.exits}
    assert moments(replace(facts, rulings=real.rulings)) == expected


def test_a_team_can_go_out_while_it_is_not_playing():
    real = bundled.plans()["world-cup-2018"].facts
    kickoff = moments(real)["EGY"].kickoff
    match = next(each for each in real.fixtures if each.kickoff == kickoff)
    assert {match.home.team, match.away.team} == {"URU", "KSA"}


def test_teams_that_scores_cannot_separate_both_stay_in():
    facts = replace(bundled.plans()["world-cup-2018"].facts, rulings=())
    now = progress(facts)
    assert not {"JPN", "SEN"} & now.exits.keys()
    assert [set(tie.teams) for tie in now.groups.ties] == [{"JPN", "SEN"}]


@pytest.mark.parametrize(("winner", "loser"), [("JPN", "SEN"), ("SEN", "JPN")])
def test_a_ruling_puts_the_loser_out_at_the_kickoff_that_made_the_tie(winner, loser):
    real = bundled.plans()["world-cup-2018"].facts
    ruled = moments(replace(real, rulings=((winner, loser),)))
    assert ruled[loser] == moments(real)["SEN"]


def test_a_fully_named_line_up_overrules_the_table():
    facts = bundled.plans()["world-cup-2022"].facts
    pairings = progress(facts).pairings
    for seat in facts.line_up:
        team = pairings[seat.match].at(seat.end)
        facts = facts.with_name(seat, "GER" if team == "ESP" else team)
    exits = progress(facts).exits
    last = max(f.kickoff for f in facts.fixtures if f.stage == Stage.GROUP and f.away.team == "ESP")
    assert exits["ESP"].moment == Moment(last)
    assert exits["GER"].cause == Cause.BEATEN


def test_the_match_for_third_place_puts_nobody_out_and_the_champion_stays_in():
    facts = cup().facts
    for number in (1, 2, 3, 4):
        facts = facts.with_result(number, Result((1, 0)))
    assert moments(facts) == {"B": Moment(day(0)), "D": Moment(day(0)), "C": Moment(day(4))}
    assert progress(facts).finished


def test_a_team_put_out_by_hand_gives_its_opponent_a_walkover():
    now = progress(replace(cup().facts, strikes=(Strike("A", day(-1)),)))
    assert now.pairings[4].home == "B"
    assert [each.number for each in now.unplayed] == [2, 3, 4]


def test_and_still_takes_its_place_in_a_draw():
    facts = replace(cup().facts, strikes=(Strike("A", day(1)),))
    facts = facts.with_fixture(replace(facts.by_number[4], home=Side(), away=Side()))
    for number in (1, 2):
        facts = facts.with_result(number, Result((1, 0)))
    assert set(progress(facts).open_seats.values()) == {("A", "C")}


# A second, plain implementation of the tables, for finished groups only.


def line(team, matches):
    scores = [s if h == team else s[::-1] for h, a, s in matches if team in (h, a)]
    points = sum(3 if f > c else f == c for f, c in scores)
    return points, sum(f - c for f, c in scores), sum(f for f, _ in scores)


def among(teams, matches):
    return [match for match in matches if match[0] in teams and match[1] in teams]


def sort_key(team, teams, matches, tiebreak):
    own = line(team, matches)
    if tiebreak == Tiebreak.GOAL_DIFFERENCE:
        tied = [each for each in teams if line(each, matches) == own]
        return (*own, *line(team, among(tied, matches)))
    key, tied = [own[0]], [each for each in teams if line(each, matches)[0] == own[0]]
    while True:
        mini = among(tied, matches)
        key += line(team, mini)
        still = [each for each in tied if line(each, mini) == line(team, mini)]
        if len(still) == len(tied):
            return (*key, *own)
        tied = still


@cache
def endings(matches, tiebreak, places):
    """For each way to finish: each team's best place and line, and the worst possible third."""
    teams = sorted({team for match in matches for team in match[:2]})
    scores = [
        (0, 0),
        (1, 1),
        (9, 9),
        (1, 0),
        (0, 1),
        (2, 0),
        (0, 2),
        (9, 8),
        (8, 9),
        (9, 0),
        (0, 9),
    ]
    found = []
    for filled in product(*([match[2]] if match[2] else scores for match in matches)):
        played = [(h, a, score) for (h, a, _), score in zip(matches, filled, strict=True)]
        keys = {team: sort_key(team, teams, played, tiebreak) for team in teams}
        above = {team: sum(key > keys[team] for key in keys.values()) for team in teams}
        third = line(sorted(teams, key=keys.get, reverse=True)[places], played)
        found.append(({team: (above[team], line(team, played)) for team in teams}, third))
    return found


def could_go_through(groups, tiebreak, places, best_thirds):
    all_endings = [endings(tuple(group), tiebreak, places) for group in groups]
    worst_thirds = [min(third for _, third in each) for each in all_endings]
    alive = set()
    for index, each in enumerate(all_endings):
        others = worst_thirds[:index] + worst_thirds[index + 1 :]
        for table, _ in each:
            for team, (above, own) in table.items():
                as_third = above == places and sum(third > own for third in others) < best_thirds
                if above < places or as_third:
                    alive.add(team)
    return alive


@st.composite
def small_groups(draw, name, unplayed):
    teams = [f"{name}{n}" for n in range(draw(st.integers(3, 4)))]
    pairs = draw(st.permutations(list(combinations(teams, 2))))
    left = draw(unplayed)
    goals = st.sampled_from([0, 0, 1, 1, 2])
    return [
        (*pair, draw(st.tuples(goals, goals)) if n < len(pairs) - left else None)
        for n, pair in enumerate(pairs)
    ]


@settings(max_examples=150)
@given(small_groups("a", st.integers(0, 3)), st.sampled_from(Tiebreak), st.integers(1, 2))
def test_no_team_is_crossed_off_while_some_results_would_put_it_through(group, tiebreak, places):
    out = moments(groups_of(group, tiebreak=tiebreak, places=places)).keys()
    assert not out & could_go_through([group], tiebreak, places, 0)


@settings(max_examples=120)
@given(
    st.tuples(*(small_groups(name, st.integers(0, 2)) for name in "abc")),
    st.sampled_from(Tiebreak),
    st.integers(1, 2),
)
def test_nor_while_it_could_be_a_best_third(groups, tiebreak, best_thirds):
    out = moments(groups_of(*groups, tiebreak=tiebreak, best_thirds=best_thirds)).keys()
    assert not out & could_go_through(groups, tiebreak, 2, best_thirds)


@settings(max_examples=150)
@given(
    st.tuples(*(small_groups(name, st.just(0)) for name in "abc")),
    st.sampled_from(Tiebreak),
    st.integers(0, 2),
)
def test_when_the_groups_end_exactly_the_hopeless_teams_are_out(groups, tiebreak, best_thirds):
    facts = groups_of(*groups, tiebreak=tiebreak, best_thirds=best_thirds)
    alive = {team for team, _ in facts.entrants} - moments(facts).keys()
    assert alive == could_go_through(groups, tiebreak, 2, best_thirds)


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize(
    ("tiebreak", "second"), [(Tiebreak.HEAD_TO_HEAD, "x"), (Tiebreak.GOAL_DIFFERENCE, "y")]
)
def test_the_two_rule_sets_differ_when_the_better_goal_difference_lost_the_meeting(
    tiebreak, second, flipped
):
    matches = [
        ("w", "x", (1, 0)),
        ("w", "y", (0, 0)),
        ("w", "z", (1, 0)),
        ("x", "y", (1, 0)),
        ("x", "z", (0, 0)),
        ("y", "z", (5, 0)),
    ]
    if flipped:
        matches = [(away, home, score[::-1]) for home, away, score in matches]
    assert progress(groups_of(matches, tiebreak=tiebreak)).groups.holder(2, "A") == second
