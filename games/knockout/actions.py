"""Setting up knockout bingo, and keeping each game in step with its tournament."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core import actions as core
from games.core.actions import ledger
from games.core.kinds import Json
from games.core.models import Game, Prize, Status
from games.core.standings import Standings
from games.rules import knockout, snapshot
from games.rules.changes import changes
from games.rules.facts import Facts
from games.rules.progress import progress
from games.tournaments import actions as tournaments
from games.tournaments.models import Tournament
from games.tournaments.signals import Notice
from sweepstake.accounts.models import User
from sweepstake.refusal import Refusal

from .models import KIND, Setup


@transaction.atomic
def save_draft(
    *,
    tournament: Tournament,
    rows: int,
    columns: int,
    late_buy_in: bool = False,
    prizes: Sequence[Prize] = (),
    game: Game | None = None,
    by: User | None,
    **fields: Any,
) -> Game:
    tournament.lock()
    _check(tournament, tournament.facts(), rows * columns, late_buy_in)
    game = core.save_draft(
        game=game or Game(kind=KIND), prizes=prizes or [Prize()], by=by, **fields
    )
    before = Setup.objects.filter(game=game).first()
    game.knockout = Setup(
        game=game, tournament=tournament, rows=rows, columns=columns, late_buy_in=late_buy_in
    )
    game.knockout.save()
    if before:
        release_tournament(instance=before)
    return game


def release_tournament(*, instance: Setup, **kwargs: Any) -> None:
    """A draft has gone, or has changed tournament: a copy that was made for it goes too."""
    if not Setup.objects.filter(tournament=instance.tournament_id).exists():
        tournaments.discard_if_untouched(pk=instance.tournament_id)


def begin(setup: Setup) -> Json:
    facts = setup.tournament.facts()
    _check(setup.tournament, facts, setup.rows * setup.columns, setup.late_buy_in)
    setup.snapshot = snapshot.dump(facts)
    setup.save()
    if facts.started:
        setup.game.started_at = timezone.now()
    return {"tournament": setup.snapshot}


def late_cut_off(tournament: Tournament, facts: Facts) -> datetime | None:
    """Late buy-in ends as the knockout rounds kick off. In a replay, with their first result."""
    if facts.knockouts and not tournament.is_replay(facts):
        return facts.knockouts[0].kickoff
    return None


def catch_up(setup: Setup, facts: Facts) -> None:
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
    games = Game.objects.filter(pk__in=tournament.setups.values("game"))
    notices = []
    for game in games.exclude(status=Status.DRAFT).order_by("id").select_for_update():
        if game.status == Status.OPEN:
            notices.append(_follow(game, facts))
            ledger.audit(game, by, summary)
        elif game.status == Status.SETTLED and knockout.was_corrected(game.knockout.facts(), facts):
            notices.append(_outdated(game, before, facts))
        ledger.publish(game, same_players=True)  # even a finished game shows a team's new name
    return notices


def _follow(game: Game, facts: Facts) -> Notice:
    before, was_on_sale = Standings(game), game.on_sale
    if facts.started and not game.started_at:
        game.started_at = timezone.now()
    catch_up(game.knockout, facts)
    after = Standings(game, before)
    news, lapsing = [], ""
    if after.state.ends_sales(after.cards):
        lapsing = ledger.stop_selling(game)
        if was_on_sale:
            news.append(_("Sales of “%s” have closed.") % game)
    if _verdict(after) != _verdict(before) or (after.cards and not after.awards):
        news.append(_verdict(after))
    return Notice(" ".join(news), ledger.winner_change(before, after), lapsing)


def _outdated(game: Game, before: Facts, facts: Facts) -> Notice:
    """For a game that was settled on results which have since been corrected."""

    def settled_on(results: Facts) -> Standings:
        unsaved = Game.objects.get(pk=game.pk)
        unsaved.knockout.snapshot = snapshot.dump(results)
        return Standings(unsaved)

    news = _("“%s” was settled on other results, and keeps them until you settle it again.") % game
    after = settled_on(facts)
    change = ledger.winner_change(Standings(game), after)
    if not change or after.winners == settled_on(before).winners:  # it was said at the time
        return Notice(news)
    return Notice(news, alarm=change + " " + _("That takes effect when you settle it again."))


def _verdict(standings: Standings) -> str:
    award = standings.main_award
    words = {"game": standings.game.name, "names": award and standings.names(award.players)}
    if not award:
        return _("Nobody has won “%(game)s” yet.") % words
    if award.provisional:
        return _("“%(game)s” is provisionally won by %(names)s.") % words
    then = standings.why_not_settle or _("You can settle it.")
    return _("“%(game)s” is won by %(names)s.") % words + " " + then


def _check(tournament: Tournament, facts: Facts, cells: int, late_buy_in: bool) -> None:
    if not 0 < cells < len(facts.entrants):
        raise Refusal(
            _("A card must hold fewer teams than the tournament’s %d.") % len(facts.entrants)
        )
    now, cut_off = progress(facts), late_cut_off(tournament, facts)
    too_late = knockout.knockouts_have_begun(facts) or now.finished
    if late_buy_in and (too_late or (cut_off and cut_off <= timezone.now())):
        reason = _("The knockout rounds of %s have begun, so even late buy-in would be over.")
    elif too_late:
        reason = _("%s already has knockout results, so sales would be over.")
    elif facts.started and not late_buy_in:
        reason = _("%s already has results, so sales would be over unless you allow late buy-in.")
    else:
        return
    raise Refusal(reason % tournament + " " + _("You can choose to replay it without its results."))
