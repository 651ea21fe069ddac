import random
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.rules.facts import Stage
from games.tournaments import actions, bundled
from games.tournaments.plan import Label

from ..factories import TournamentFactory
from ..helpers import enter, play_real, shared_file
from ..rules.test_eliminations import REAL

pytestmark = pytest.mark.django_db


def eliminations(slug):
    call_command("eliminations", slug, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("slug", REAL)
def test_a_bundled_tournament_gives_the_expected_list(slug):
    assert eliminations(slug) == shared_file(f"expected/{slug}.csv").read_text("utf-8")


@pytest.mark.parametrize("slug", REAL)
def test_so_does_entering_its_group_results_in_any_order(slug):
    expected = shared_file(f"expected/{slug}.csv").read_text("utf-8")
    tournament, real = TournamentFactory(source=slug, slug="ours"), bundled.plans()[slug].facts
    matches = [each for each in real.fixtures if each.stage == Stage.GROUP]
    for match in random.Random(slug).sample(matches, len(matches)):
        enter(tournament, match.number, match.result.score)
    play_real(tournament, len(real.fixtures))
    assert eliminations("ours") == expected


def test_an_unknown_tournament_is_refused_with_the_known_ones():
    with pytest.raises(CommandError, match=r"no tournament “euro”.*euro-2020"):
        eliminations("euro")


def test_a_name_like_a_formula_stays_text():
    tournament = TournamentFactory(plan=bundled.plans()["euro-2020"], slug="ours")
    actions.relabel(tournament=tournament, team="MKD", label=Label("=1+1"), by=None)
    assert eliminations("ours").splitlines()[1] == "'=1+1,2021-06-17T19:00Z,full_time"
