"""Short ways to play a tournament, and to read a page."""

import asyncio
import csv
import html
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock

import pytest
from django.utils.html import strip_tags

from games.core import actions as core
from games.core.models import Game, Prize
from games.core.standings import Standings
from games.housie import actions as housie
from games.rules.deck import Face
from games.rules.facts import Entrant, Facts, Fixture, Side, Slot, Stage
from games.rules.progress import progress
from games.rules.results import Result
from games.tournaments import actions as tournaments
from games.tournaments import bundled
from games.tournaments.overview import Overview
from games.tournaments.plan import Label, Plan
from sweepstake.refusal import ACCEPT_ALL

from .factories import UserFactory

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared" / "data"
DAY_ONE = datetime(2020, 6, 1, 18, tzinfo=UTC)


def shared_file(name):
    if not (SHARED / name).exists():
        pytest.skip(f"needs ../shared/data/{name}")
    return SHARED / name


def shared_rows(name):
    return list(csv.DictReader(shared_file(name).read_text("utf-8").splitlines()))


def day(number):
    return DAY_ONE + timedelta(days=number)


def cup(*, together=True, start=0):
    """Four teams and no groups: A v B and C v D, a match for third place, and a final."""
    winners = Side(slot=Slot(winner_of=1)), Side(slot=Slot(winner_of=2))
    losers = Side(slot=Slot(loser_of=1)), Side(slot=Slot(loser_of=2))
    second = start if together else start + 1
    fixtures = (
        Fixture(1, Stage.KNOCKOUT, "Semi-finals", day(start), Side("A"), Side("B")),
        Fixture(2, Stage.KNOCKOUT, "Semi-finals", day(second), Side("C"), Side("D")),
        Fixture(3, Stage.THIRD_PLACE, "Third place", day(start + 3), *losers),
        Fixture(4, Stage.KNOCKOUT, "Final", day(start + 4), *winners),
    )
    labels = {code: Label(f"Team {code}") for code in "ABCD"}
    return Plan("Cup", labels, Facts(tuple(map(Entrant, "ABCD")), fixtures))


def enter(tournament, number, *scores, accept="", by=None):
    """Set a result to these scores or, with none, clear it."""
    line = Overview(tournament.plan()).match(number)
    result = Result(*scores) if scores else None
    entry = tournaments.Entry(number, line.teams, result, line.fixture.result)
    return tournaments.set_results(tournament=tournament, entries=[entry], by=by, accept=accept)


def play_real(tournament, until):
    """Enter the real results of the first `until` matches, and the real third-place draw."""
    real = Overview(bundled.plans()[tournament.source])
    told = ""
    for stage in (True, False):
        facts = tournament.facts()
        due = [
            each
            for each in real.facts.schedule[:until]
            if (each.stage == Stage.GROUP) == stage and not facts.by_number[each.number].result
        ]
        if due and not stage:
            for order in real.facts.rulings:
                if order not in facts.rulings:
                    tournaments.rule_on_tie(tournament=tournament, order=order, by=None)
            seats = {seat: real.facts.line_up[seat].team for seat in progress(facts).open_seats}
            tournaments.name_teams(tournament=tournament, seats=seats, by=None, accept=ACCEPT_ALL)
        if due:
            entries = [
                tournaments.Entry(f.number, real.match(f.number).teams, f.result) for f in due
            ]
            told = tournaments.set_results(tournament=tournament, entries=entries, by=None)
    return told


def hand(game, *cards, user=None):
    """Sell these very cards, each a sequence of symbols, as if they were next in the deck."""
    game.refresh_from_db()
    state = standings(game).state
    faces = [Face(state.card_id(list(map(str, card))), tuple(map(str, card))) for card in cards]
    with mock.patch.object(
        game.rules, "deal", return_value=dict(enumerate(faces, game.next_position))
    ):
        return core.buy(game=game, user=user or UserFactory(), quantity=len(cards))


def prizes(**shares):
    return [Prize(key=key.replace("_", "-"), share=share) for key, share in shares.items()]


def call(game, *balls, count=0, **options):
    """Type these balls from a real bag, or draw so many."""
    for ball in balls or [None] * count:
        housie.call(game=game, after=game.housie.calls.count(), ball=ball, by=None, **options)


def standings(game):
    return Standings(Game.objects.get(pk=game.pk))


def text(response):
    """What a page says."""
    spaced = response.content.decode().replace("<", " <")
    return " ".join(html.unescape(strip_tags(spaced)).split())


def hidden_fields(response):
    fields = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', response.text)
    return {name: html.unescape(value) for name, value in fields}


def run_async(work):
    """In a thread of its own, because the browser tests may hold this one's event loop."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()
