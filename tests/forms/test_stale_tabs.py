"""Two organisers, each with the same form open."""

import pytest

from games.core import actions as core
from games.core.models import Game
from games.housie import actions as housie
from games.tournaments.models import Tournament
from sweepstake.admin.pages import admin_url

from ..conftest import client_of
from ..factories import (
    DraftFactory,
    GameFactory,
    HousieFactory,
    OrganiserFactory,
    TournamentFactory,
)
from ..helpers import call, play_real, text
from .hands import form_of, tab

pytestmark = pytest.mark.django_db


@pytest.fixture
def colleague(db):
    return client_of(OrganiserFactory())


def knockout_draft():
    return admin_url(DraftFactory().knockout)


def housie_draft():
    return admin_url(housie.save_draft(name="Housie", price=100, by=None).housie)


def person():
    return admin_url(OrganiserFactory())


def joining():
    return "/admin/accounts/user/invite/"


def team():
    return admin_url(TournamentFactory(), "team", "ITA")


def line_up():
    qatar = TournamentFactory(source="world-cup-2022")
    play_real(qatar, 48)
    return admin_url(qatar, "line_up")


EARLY, LATE = "2099-01-01T12:00", "2099-02-02T12:00"
# A page, one of its fields, and two values for it.
FIELDS = {
    "person": (person, "name", "Carl", "Karl"),
    "joining": (joining, "email_domains", "a.example", "b.example"),
    "deadline": (lambda: admin_url(GameFactory(), "deadline"), "closes_at", EARLY, LATE),
    "note": (lambda: admin_url(GameFactory(), "pay_note"), "pay_note", "Tin", "Transfer"),
    "team": (team, "name", "Italia", "Azzurri"),
    "kickoff": (
        lambda: admin_url(TournamentFactory(), "kickoff", 1),
        "kickoff",
        "2021-06-09T12:00",
        "2021-06-10T12:00",
    ),
    "line-up": (line_up, "home49", "ECU", "QAT"),
    "knockout": (knockout_draft, "price", "20.00", "5.00"),
    "housie": (housie_draft, "batch_limit", "2", "3"),
}


@pytest.mark.parametrize("case", FIELDS)
def test_a_field_left_alone_keeps_the_newer_value_and_the_page_says_so(desk, colleague, case):
    make, field, theirs, _mine = FIELDS[case]
    stale = tab(desk, url := make())
    tab(colleague, url).press(**{field: theirs})
    page = stale.press()
    assert page.redirect_chain
    assert text(page).count("while you had the page open") == 1
    assert tab(desk, url).values[field] == theirs


@pytest.mark.parametrize("case", FIELDS)
def test_a_field_that_both_changed_asks_first(desk, colleague, case):
    make, field, theirs, mine = FIELDS[case]
    stale = tab(desk, url := make())
    tab(colleague, url).press(**{field: theirs})
    asked = stale.press(**{field: mine})
    in_words = {"ECU": "Ecuador"}.get(theirs, theirs.replace("T12", " 12"))
    assert f"someone has just made it “{in_words}”" in text(asked)
    assert tab(desk, url).values[field] == theirs
    form_of(asked).press("Go ahead")
    assert tab(desk, url).values[field] == mine


@pytest.mark.parametrize("case", FIELDS)
def test_the_same_change_by_both_raises_no_alarm(desk, colleague, case):
    make, field, theirs, _mine = FIELDS[case]
    stale = tab(desk, url := make())
    tab(colleague, url).press(**{field: theirs})
    page = stale.press(**{field: theirs})
    assert page.redirect_chain
    assert "had the page open" not in text(page)


def test_correcting_a_name_does_not_give_back_an_organisers_rights(desk, colleague):
    carl = OrganiserFactory(name="Karl")
    stale = tab(desk, admin_url(carl))
    tab(colleague, admin_url(carl)).press(is_staff=None)
    assert "“Organiser” became unticked" in text(stale.press(name="Carl"))
    carl.refresh_from_db()
    assert (carl.name, carl.is_staff) == ("Carl", False)


def test_a_refused_form_still_keeps_the_newer_value(desk, colleague):
    carl = OrganiserFactory()
    stale = tab(desk, admin_url(carl))
    tab(colleague, admin_url(carl)).press(is_staff=None)
    form_of(stale.press(name="")).press(name="Carl")
    carl.refresh_from_db()
    assert (carl.name, carl.is_staff) == ("Carl", False)


def test_a_yes_does_not_cover_a_third_value(desk, colleague):
    stale = tab(desk, url := team())
    tab(colleague, url).press(name="Italia")
    asked = form_of(stale.press(name="Azzurri"))
    tab(colleague, url).press(name="Italie")
    assert "made it “Italie”" in text(asked.press())


@pytest.mark.parametrize("make", [knockout_draft, housie_draft])
def test_a_price_and_a_currency_are_not_merged_into_what_nobody_chose(desk, colleague, make):
    stale = tab(desk, url := make())
    tab(colleague, url).press(currency="EUR", name="Renamed")
    asked = stale.press(price="9")
    assert "“Currency” becomes" in text(asked)
    form_of(asked).press()
    game = Game.objects.get()
    assert (game.price, game.currency, game.name) == (900, "GBP", "Renamed")


def test_a_change_to_a_draft_that_has_been_opened_says_that_it_was_not_saved(desk, colleague):
    stale = tab(desk, knockout_draft())
    tab(colleague, admin_url(Game.objects.get())).press()
    assert "Not saved" in text(stale.press(price="9"))


def test_a_change_to_a_draft_that_has_been_deleted_says_so(desk, colleague):
    stale = tab(desk, knockout_draft())
    tab(colleague, admin_url(Game.objects.get(), "remove")).press()
    assert "was deleted while you had the page open" in text(stale.press(price="9"))


def test_a_value_that_a_form_only_suggests_is_sent_as_it_was_shown(desk):
    game = HousieFactory(real_bag=True)
    core.sell(game=game, name="Ann", quantity=1, paid=True, by=None)
    call(game, 12)
    stale = tab(desk, admin_url(game.housie, "correct"))
    call(game, 40)
    stale.press(ball=21)
    assert list(game.housie.calls.values_list("ball", flat=True)) == [21, 40]


@pytest.mark.parametrize("shown", ["", "[", "[1]", '{"name": 5}'])
def test_a_garbled_note_of_what_was_shown_breaks_nothing(desk, shown):
    assert tab(desk, team()).press(name="Italia", form_shown=shown).status_code == 200
    assert Tournament.objects.get().labels()["ITA"].name in ("Italy", "Italia")
