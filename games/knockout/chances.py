"""Working out the odds, once for each change and away from the process that serves pages."""

import random
import sys
import time
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Max, Q
from django.utils import timezone

from games.core.actions import ledger
from games.core.models import Game, Status
from games.rules.deck import digest
from games.rules.odds import Lottery, Shares, odds

from .models import KIND, WHOLE, Chances

_GIVE_UP_AFTER = timedelta(minutes=1)


def refresh_stale(head_start: float = 0) -> int:
    """Returns how many games it worked on."""
    games = Game.objects.filter(kind=KIND, status=Status.OPEN).annotate(entry=Max("log__number"))
    stale = games.filter(Q(chances=None) | Q(chances__entry__lt=F("entry")))
    if stale.exists():
        time.sleep(head_start)
    return sum(_refresh(game_id, entry) for game_id, entry in stale.values_list("pk", "entry"))


def _refresh(game_id: int, entry: int) -> bool:
    # On a site with several servers, the first to claim a change does the work.
    Chances.objects.get_or_create(game_id=game_id)
    free = Q(claimed_entry__lt=entry) | Q(claimed_at__lt=timezone.now() - _GIVE_UP_AFTER)
    if not Chances.objects.filter(free, game=game_id).update(
        claimed_entry=entry, claimed_at=timezone.now()
    ):
        return False
    game = Game.objects.get(pk=game_id)
    facts, results = game.knockout.facts(), digest(game.knockout.snapshot)
    in_play = game.cards.filter(purchase__voided=False)
    rows = in_play.values_list("purchase__player__number", "symbols").iterator()
    cards = [(player, tuple(map(sys.intern, symbols))) for player, symbols in rows]
    found = odds(facts, cards, Lottery(random.Random(game.seal).random)) if cards else None

    with transaction.atomic():
        game.lock()
        row = Chances.objects.get(game=game)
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
