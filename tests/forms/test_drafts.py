"""Preview, Back, Preview, and the tournaments that drafts leave behind."""

import html
import re

import pytest

from games.core.models import Game
from games.tournaments import actions as tournaments
from games.tournaments import bundled
from games.tournaments.models import Tournament
from games.tournaments.plan import Label
from sweepstake.admin.pages import admin_url

from ..conftest import client_of
from ..factories import DraftFactory, OrganiserFactory, TournamentFactory
from ..helpers import text
from .hands import form_of, tab

pytestmark = pytest.mark.django_db
both_kinds = pytest.mark.parametrize("kind", ["knockout", "housie"])


def set_up_link(desk, kind):
    page = desk.get("/admin/core/game/add/").text
    return html.unescape(re.search(rf'href="(/admin/{kind}/setup/add/[^"]*)"', page)[1])


def prices():
    return list(Game.objects.values_list("price", flat=True))


@both_kinds
@pytest.mark.parametrize("fetched_again", [True, False])
def test_back_and_preview_changes_the_one_draft(desk, kind, fetched_again):
    form = tab(desk, url := set_up_link(desk, kind))
    for price in (5, 7, 2, 1):
        assert "The draft is saved" in text(form.press(price=price))
        assert prices() == [price * 100]
        form = tab(desk, url) if fetched_again else form
    assert Tournament.objects.count() == (kind == "knockout")


@both_kinds
def test_setting_up_afresh_makes_another(desk, kind):
    for url in (
        set_up_link(desk, kind),
        set_up_link(desk, kind),
        *[f"/admin/{kind}/setup/add/"] * 2,
    ):
        tab(desk, url).press()
    assert Game.objects.count() == 4


@both_kinds
def test_going_back_asks_before_it_undoes_a_colleagues_change(desk, kind):
    form = tab(desk, set_up_link(desk, kind))
    form.press(price=5)
    edit = admin_url(getattr(Game.objects.get(), kind))
    tab(client_of(OrganiserFactory()), edit).press(price=20)
    asked = form.press(price=7)
    assert "since you previewed it" in text(asked)
    assert prices() == [2000]
    form_of(asked).press()
    assert prices() == [700]


def test_going_back_after_deleting_the_draft_makes_a_new_one(desk):
    tab(desk, url := set_up_link(desk, "knockout")).press()
    tab(desk, admin_url(Game.objects.get(), "remove")).press()
    tab(desk, url).press(price=7)
    assert prices() == [700]


@pytest.fixture
def on_a_replay(desk):
    tab(desk, set_up_link(desk, "knockout")).press(tournament="bundled:euro-2020")
    return Game.objects.get()


def test_a_replay_goes_with_its_draft(desk, on_a_replay):
    tab(desk, admin_url(on_a_replay, "remove")).press()
    assert not Tournament.objects.exists()


def test_a_replay_goes_when_its_draft_changes_tournament(desk, on_a_replay):
    tab(desk, admin_url(on_a_replay.knockout)).press(tournament="bundled:world-cup-2022")
    assert Tournament.objects.get().source == "world-cup-2022"


@pytest.mark.parametrize("use", ["another game", "an edit"])
def test_a_replay_that_is_in_use_stays(desk, on_a_replay, use):
    replay = Tournament.objects.get()
    if use == "an edit":
        tournaments.relabel(tournament=replay, team="ITA", label=Label("Italia"), by=None)
    else:
        DraftFactory(tournament=replay)
    assert "Deleted" in text(tab(desk, admin_url(on_a_replay, "remove")).press())
    assert Tournament.objects.get() == replay


def test_a_replay_that_was_added_for_its_own_sake_stays(desk):
    tab(desk, "/admin/tournaments/tournament/add/").press(slug="euro-2020")
    tab(desk, admin_url(DraftFactory(tournament=Tournament.objects.get()), "remove")).press()
    assert Tournament.objects.exists()


def test_the_replay_box_is_on_the_page_from_the_start(desk):
    TournamentFactory(plan=bundled.plans()["euro-2020"], slug="done")
    page = desk.get("/admin/knockout/setup/add/").text
    assert 'name="replay"' in page
    assert re.findall(r'<option value="([^"]+)"[^>]* data-has-results', page) == ["done"]
