"""Claiming a prize."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.core.actions import ledger
from games.core.models import Game
from games.rules.money import MAIN_PRIZE, SECOND_PRIZE
from games.rules.scoring import Award
from sweepstake.accounts.models import User
from sweepstake.events import Told
from sweepstake.refusal import Refusal

from .. import events
from ..models import Claim
from ._steps import begin


class AlreadyWon(Refusal):
    """A winner has claimed again with nothing new. That is no false claim."""


def claim(*, game: Game, card: UUID, by: User | None) -> Told:
    """Claim whatever this ticket has completed. Returns what it wins."""
    with transaction.atomic():
        before, state = begin(game)
        ticket = next((each for each in before.cards if each.id == card), None)
        if not (game.housie.by_claim and ticket):
            raise Refusal(_("That ticket cannot claim in this game."))
        if not state.calls:
            raise Refusal(_("No ball has been called yet."))
        after, row = len(state.calls), game.cards.get(uid=card)
        entry = {"card": str(card), "after": after}
        awards = state.after("claim", entry).awards(before.cards)
        held = [award for award in awards if ticket in award.cards]
        repeated = game.housie.claims.filter(card=row, after=after).exists()
        # With a real bag it may only look needless because the host typed a number wrongly.
        may_matter = game.housie.real_bag and not state.finished
        needless = held and awards == before.awards and not may_matter
        if not (repeated or needless):
            ledger.record(events.Claimed(game, ticket.player), by)
            with ledger.announcing_standings(game):
                Claim.objects.create(setup=game.housie, card=row, after=after)
                ledger.log(game, "claim", entry)
            ledger.publish(game, same_players=True)
    # Outside the transaction, so that a claim which fails is remembered.
    # After the last ball a full house needs no claim, but its holder has made no false one.
    unasked = (MAIN_PRIZE, SECOND_PRIZE) if state.finished else ()
    if won := [each for each in held if each.at == after or each.prize in unasked]:
        return _prize_names(game, won)
    if held:
        raise AlreadyWon(_("Already won: %s. Nothing new to claim.") % _prize_names(game, held))
    if repeated:
        raise Refusal(_("That ticket has already claimed on this ball."))
    raise Refusal(_("False claim: that ticket completes no open prize. Wait for the next ball."))


def _prize_names(game: Game, awards: list[Award]) -> Told:
    return Told(events.ClaimWins(game, [award.prize for award in awards]))
