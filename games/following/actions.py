"""Keeping each game in step with its tournament. All run under the tournament's lock."""

from typing import Any

from django.utils import timezone

from games.core import events as core_events
from games.core.actions import ledger
from games.core.kinds import Json
from games.core.models import Game, Status
from games.core.standings import Standings
from games.rules import snapshot
from games.rules.changes import changes
from games.rules.facts import Facts
from games.rules.following import was_corrected
from games.tournaments import actions as tournaments
from games.tournaments.models import Tournament
from games.tournaments.signals import Notice
from sweepstake.accounts.models import User
from sweepstake.events import Event, Told, events_in

from . import events
from .models import Follower, follower_of, games_on


def start_following(setup: Follower, facts: Facts) -> Json:
    """Take the game's first copy. Returns what the opening entry of its log adds."""
    setup.snapshot = snapshot.dump(facts)
    setup.save()
    if facts.started:
        setup.game.started_at = timezone.now()
    return {"tournament": setup.snapshot}


def release_tournament(*, instance: Follower, **kwargs: Any) -> None:
    """A draft has gone, or has changed tournament: a copy that was made for it goes too."""
    if not games_on(instance.tournament_id).exists():
        tournaments.discard_if_untouched(pk=instance.tournament_id)


def catch_up(setup: Follower, facts: Facts) -> None:
    """Log whatever has changed since the game's copy was made, and copy the tournament afresh."""
    for event, data in changes(snapshot.load(setup.snapshot), facts):
        ledger.log(setup.game, event, data)
    setup.snapshot = snapshot.dump(facts)
    setup.save()


def follow_tournament(
    *,
    tournament: Tournament,
    facts: Facts,
    before: Facts,
    summary: str,
    by: User | None,
    **kwargs: Any,
) -> list[Notice]:
    notices = []
    for game in (
        games_on(tournament).exclude(status=Status.DRAFT).order_by("id").select_for_update()
    ):
        if game.status == Status.OPEN:
            ledger.record(events.TournamentChanged(game, events_in([summary])), by)
            notices.append(_follow(game, facts))
        elif game.status == Status.SETTLED and was_corrected(follower_of(game).facts(), facts):
            notices.append(_outdated(game, before, facts))
        ledger.publish(game, same_players=True)  # even a finished game shows a team's new name
    return notices


def _follow(game: Game, facts: Facts) -> Notice:
    before, was_on_sale = Standings(game), game.on_sale
    with ledger.announcing_standings(game):
        catch_up(follower_of(game), facts)
    after = Standings(game, before)
    if after.state.started and not game.started_at:
        game.started_at = timezone.now()
    news: list[Event] = []
    lapsing = Told()
    if after.state.ends_sales(after.cards):
        lapsing = ledger.stop_selling(game)
        if was_on_sale:
            news.append(core_events.SalesClosed(game))
    if _verdict(after) != _verdict(before) or (after.cards and not after.awards):
        news += _verdict(after)
    return Notice(Told(*news), ledger.winner_change(before, after), lapsing)


def _outdated(game: Game, before: Facts, facts: Facts) -> Notice:
    """For a game that was settled on results which have since been corrected."""

    def settled_on(results: Facts) -> Standings:
        unsaved = Game.objects.get(pk=game.pk)
        follower_of(unsaved).snapshot = snapshot.dump(results)
        return Standings(unsaved)

    news = Told(events.SettledOnOtherResults(game))
    after = settled_on(facts)
    change = ledger.winner_change(Standings(game), after)
    if not change or after.winners == settled_on(before).winners:  # it was said at the time
        return Notice(news)
    return Notice(news, alarm=Told(change, events.AwaitsSettlingAgain(game)))


def _verdict(standings: Standings) -> list[Event]:
    game, award = standings.game, standings.main_award
    if not award:
        return [core_events.NobodyHasWon(game)]
    won = core_events.Won(game, award.prize, award.players, award.provisional)
    if award.provisional:
        return [won]
    if not standings.why_not_settle:
        return [won, core_events.CanSettle(game)]
    provisional = any(each.provisional for each in standings.awards)
    return [won, core_events.CannotSettleYet(game, provisional)]
