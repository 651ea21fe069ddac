"""Working out the odds, once for each change and away from the process that serves pages."""

import random
import sys
import time
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Max, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.core.actions import ledger
from games.core.models import Game, Status
from games.rules.deck import digest
from games.rules.odds import Lottery, Shares, odds
from sweepstake.worker import jobs

from .models import KIND, WHOLE, Chances


def refresh_stale(head_start: float = 0) -> int:
    """Returns how many games it worked on."""
    stale = _stale_games()
    if stale:
        time.sleep(head_start)
    return sum(_refresh(**each) for each in stale)


def _stale_games() -> list[dict[str, int]]:
    return [{"game_id": pk} for pk in _stale().values_list("pk", flat=True)]


def _stale() -> QuerySet[Game]:
    games = Game.objects.filter(kind=KIND, status=Status.OPEN).annotate(entry=Max("log__number"))
    return games.filter(Q(chances=None) | Q(chances__entry__lt=F("entry")))


def _refresh(game_id: int) -> bool:
    # Read before the facts, so that a change in between leaves the chances stale.
    entry = _stale().filter(pk=game_id).values_list(F("entry"), flat=True).first()
    if entry is None:
        return False
    game = Game.objects.get(pk=game_id)
    facts, results = game.knockout.facts(), digest(game.knockout.snapshot)
    in_play = game.cards.filter(purchase__voided=False)
    rows = in_play.values_list("purchase__player__number", "symbols").iterator()
    cards = [(player, tuple(map(sys.intern, symbols))) for player, symbols in rows]
    found = odds(facts, cards, Lottery(random.Random(game.seal).random)) if cards else None

    with transaction.atomic():
        game.lock()
        row = Chances.objects.get_or_create(game=game)[0]
        if row.entry >= entry:
            return True
        if row.results != results:
            row.previous = row.chances
        row.entry, row.results = entry, results
        row.chances = _stored(found.chances) if found else {}
        row.exact, row.complete = (found.exact, found.complete) if found else (False, False)
        row.hanging = {
            str(number): {team: _stored(shares) for team, shares in outcomes.items()}
            for number, outcomes in (found.hanging if found else {}).items()
        }
        row.save(
            update_fields=[
                "entry",
                "results",
                "previous",
                "chances",
                "exact",
                "complete",
                "hanging",
            ]
        )
        ledger.publish(game, same_players=True)
    return True


def _stored(shares: Shares) -> dict[str, int]:
    """Rounding must not turn a small chance into none, or a large one into a certainty."""
    most = WHOLE - (len(shares) > 1)
    return {
        str(player): min(max(round(share * WHOLE), 1), most) for player, share in shares.items()
    }


JOB = jobs.Job(
    name="chances",
    title=_("Working out the chances of winning"),
    run=_refresh,
    watch=_stale_games,
    lane=jobs.PROMPT,
    deadline=timedelta(minutes=5),
)
