from django.db import transaction
from django.utils import timezone

from games.core.actions import ledger
from games.core.actions.outside import draw_source
from games.core.standings import Standings

from . import rules


@transaction.atomic
def draw(*, game):
    game.lock()
    ledger.require_open(game)
    ledger.stop_selling(game)
    game.started_at = game.started_at or timezone.now()
    tickets = [str(card.id) for card in Standings(game).cards]
    numbers = rules.draw(bytes(game.secret), draw_source(game), tickets)
    ledger.log(game, "draw", {"numbers": numbers})
    ledger.publish(game, same_players=True)


@transaction.atomic
def scratch(*, game, number):
    game.lock()
    ledger.require_open(game)
    ticket = next(card for card in Standings(game).cards if card.number == number)
    ledger.log(game, "scratch", {"ticket": str(ticket.id)})
    ledger.publish(game, same_players=True)
