"""A player's own marks."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.core.models import Card, Player
from sweepstake.refusal import Refusal

from ..models import AutomaticMarking, Call, Daub


def mark(*, card: Card, ball: int, marked: bool) -> None:
    """No lock and no revision: a tap changes nothing that anyone else sees."""
    if not marked:
        Daub.objects.filter(card=card, ball=ball).delete()
    elif str(ball) in card.symbols and Call.objects.filter(setup=card.game_id, ball=ball).exists():
        Daub.objects.bulk_create([Daub(card=card, ball=ball)], ignore_conflicts=True)
    else:
        raise Refusal(_("%d has not been called.") % ball)


@transaction.atomic
def set_automatic_marking(*, player: Player, on: bool) -> None:
    if on:
        AutomaticMarking.objects.bulk_create(
            [AutomaticMarking(player=player)], ignore_conflicts=True
        )
    elif AutomaticMarking.objects.filter(player=player).delete()[0]:
        # What it marked stays marked.
        called = set(Call.objects.filter(setup=player.game_id).values_list("ball", flat=True))
        cards = player.purchase.cards.all()
        daubs = [
            Daub(card=c, ball=ball)
            for c in cards
            for ball in called.intersection(map(int, c.symbols))
        ]
        Daub.objects.bulk_create(daubs, ignore_conflicts=True)
