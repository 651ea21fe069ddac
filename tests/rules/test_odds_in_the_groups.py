"""Chances for small cards, against whole tournaments played through the real rules."""

import random
from collections import Counter
from dataclasses import replace
from uuid import uuid4

import pytest

from games.rules.facts import Stage
from games.rules.knockout import Knockout
from games.rules.odds import odds
from games.rules.playout import Playout
from games.rules.progress import progress
from games.rules.results import Result
from games.rules.scoring import score

from .test_odds import TERMS, after, luck

RUNS = 8


def played_through(facts, run):
    """The groups with a run's scores, and each tie ranked as in the run."""
    group_of, results = dict(facts.entrants), {}
    goals = {group: iter(table.goals) for group, table in run.tables.items()}
    for each in facts.schedule:
        if each.stage == Stage.GROUP and not each.result:
            own = goals[group_of[each.home.team]]
            results[each.number] = replace(each, result=Result((next(own), next(own))))
    facts = replace(facts, fixtures=tuple(results.get(f.number, f) for f in facts.fixtures))
    place = {team: n for table in run.tables.values() for n, (team, _) in enumerate(table.rows)}
    while ties := progress(facts).groups.ties:
        order = sorted(ties[0].teams, key=place.get if ties[0].group else run.thirds.index)
        facts = replace(facts, rulings=(*facts.rulings, tuple(order)))
    return facts


@pytest.mark.parametrize("slug", ["world-cup-2022", "euro-2020", "world-cup-2026"])
@pytest.mark.parametrize("played", [0, 20])
def test_small_cards_win_as_they_do_under_the_real_rules(slug, played):
    facts = after(slug, played)
    playout, chance = Playout(facts), luck()
    runs = [playout.rough_run(chance) for _ in range(RUNS)]
    states = [Knockout(TERMS, played_through(facts, run)) for run in runs]
    chance = luck()
    for state in states:
        real = {team: playout._number[moment] for team, moment in state.marks.items()}
        assert real.items() <= playout.run(chance)[0].items()

    teams = [team for team, _group in facts.entrants]
    for size, count in ((1, 40), (2, 150), (3, 400)):
        dealer = random.Random(size)
        cards = [(player, dealer.sample(teams, size)) for player in range(count)]
        shares = Counter()
        for state in states:
            scored = [score(uuid4(), player, card, state.marks) for player, card in cards]
            winners = state.awards(scored)[0].players
            shares.update(dict.fromkeys(winners, 1 / len(winners) / RUNS))
        assert odds(facts, cards, luck(), runs=RUNS).chances == pytest.approx(dict(shares))


def test_a_win_is_certain_only_once_it_is_not_provisional():
    facts = after("world-cup-2022", 20)
    cards = [(1, ["QAT"]), (2, ["BRA"])]
    found = odds(facts, cards, luck(), runs=50)
    assert (found.chances, found.complete) == ({1: 1}, True)
    assert not odds(facts.with_result(5, None), cards, luck(), runs=50).complete
