"""The results screen saves one part at a time, and loses none of the others."""

import pytest

from games.rules.progress import progress
from sweepstake.admin.pages import admin_url

from ..factories import TournamentFactory
from ..helpers import cup, enter, play_real, text
from .hands import form_of, tab

pytestmark = pytest.mark.django_db


@pytest.fixture
def euro():
    """The third-placed teams await their places, and match 37 its result."""
    tournament = TournamentFactory()
    play_real(tournament, 36)
    return tournament


@pytest.fixture
def russia():
    """Japan and Senegal are level, and match 49 awaits its result."""
    tournament = TournamentFactory(source="world-cup-2018")
    play_real(tournament, 48)
    return tournament


def screen(desk, tournament):
    return tab(desk, admin_url(tournament, "results"))


def score(number, home, away):
    return {f"m{number}-home_score": home, f"m{number}-away_score": away}


def holds(page, typed):
    return typed.items() <= form_of(page).values.items()


def placed(tournament, number):
    return progress(tournament.facts()).pairings[number].away


def test_saving_the_places_keeps_the_scores_unsaved(desk, euro):
    typed = score(37, "2", "") | {"m37-away_penalties": "4"}
    page = screen(desk, euro).press("Save the places", away39="POR", **typed)
    assert placed(euro, 39) == "POR"
    assert holds(page, typed)
    assert not euro.facts().by_number[37].result


def test_saving_the_order_keeps_the_scores(desk, russia):
    typed = score(49, "2", "1")
    page = screen(desk, russia).press("Save the order", **{"JPN-SEN-place0": "JPN"}, **typed)
    assert "Out: Senegal" in text(page)
    assert holds(page, typed)


def test_scores_outlast_a_refusal_of_the_places(desk, euro):
    typed = score(37, "2", "1")
    refused = screen(desk, euro).press("Save the places", away39="POR", away40="POR", **typed)
    assert holds(form_of(refused).press(away40=""), typed)


@pytest.mark.parametrize("typed", [score(37, "2", "1"), score(37, "1", "1"), {}])
def test_saving_results_keeps_the_chosen_places(desk, euro, typed):
    assert holds(screen(desk, euro).press("Save results", away39="POR", **typed), {"away39": "POR"})
    assert placed(euro, 39) is None


def test_saving_results_keeps_the_chosen_order(desk, russia):
    chosen = {"JPN-SEN-place0": "SEN"}
    assert holds(screen(desk, russia).press("Save results", **chosen, **score(49, 2, 1)), chosen)


def test_typing_is_not_put_back_once_saved_nor_over_another_result(desk):
    little = TournamentFactory(plan=cup())
    url = admin_url(little, "results") + "?m1=A+B+2+1&m2=C+D+3+0"
    assert holds(desk.get(url), score(1, "2", "1") | score(2, "3", "0"))
    enter(little, 1, (2, 1))
    enter(little, 2, (0, 1))
    page = desk.get(url)
    assert not score(1, "", "").keys() & form_of(page).values.keys()
    assert text(page).count("You had typed") == 1
    assert "typed Team C 3–0 Team D, but that match is now Team C 0–1 Team D" in text(page)


def test_typing_is_not_given_to_other_teams(desk):
    little = TournamentFactory(plan=cup())
    enter(little, 1, (0, 1))
    enter(little, 2, (1, 0))
    page = desk.get(admin_url(little, "results") + "?m4=A+C+2+1")
    assert holds(page, score(4, "", ""))
    assert "now Team B v Team C" in text(page)


@pytest.mark.parametrize(
    "query", ["m1=", "m1=A", "m99=A+B+1", "m1=X+Y+1+1", "away99=A", "home1=Z", "A-place9=A"]
)
def test_a_garbled_address_is_ignored(desk, query):
    page = desk.get(f"{admin_url(TournamentFactory(plan=cup()), 'results')}?{query}")
    assert holds(page, score(1, "", ""))


def test_a_place_that_a_colleague_has_filled_is_asked_about(desk, euro):
    stale, typed = screen(desk, euro), score(37, "2", "1")
    screen(desk, euro).press("Save the places", away39="POR")
    asked = stale.press("Save the places", away39="CZE", **typed)
    assert "Czech Republic replaces Portugal" in text(asked)
    assert placed(euro, 39) == "POR"
    assert holds(form_of(asked).press("Go ahead"), typed)
    assert placed(euro, 39) == "CZE"


def test_a_chosen_place_that_was_filled_meanwhile_is_mentioned(desk, euro):
    stale = screen(desk, euro)
    screen(desk, euro).press("Save the places", away39="POR")
    page = stale.press("Save results", away39="CZE", **score(37, 2, 1))
    assert "chosen Czech Republic for a place that has since gone to Portugal" in text(page)


def test_an_order_that_a_colleague_has_given_is_asked_about(desk, russia):
    same, other = screen(desk, russia), screen(desk, russia)
    screen(desk, russia).press("Save the order", **{"JPN-SEN-place0": "JPN"})
    assert "already saved" in text(same.press("Save the order", **{"JPN-SEN-place0": "JPN"}))
    asked = other.press("Save the order", **{"JPN-SEN-place0": "SEN"})
    assert "someone has just ranked them Japan, Senegal" in text(asked)
    russia.refresh_from_db()
    assert russia.facts().rulings == (("JPN", "SEN"),)
    assert "Out: Japan. Back in: Senegal." in text(form_of(asked).press("Go ahead"))
    russia.refresh_from_db()
    assert russia.facts().rulings == (("SEN", "JPN"),)
