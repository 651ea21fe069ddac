"""A board starts from the one before it. Nobody must be able to tell."""

from functools import partial

import pytest
from django.utils import timezone

from games.core import actions as core
from games.core.models import Game
from games.leaderboard.board import Board
from games.leaderboard.updates import update
from games.tournaments import actions as tournaments
from games.tournaments.plan import Label
from sweepstake.accounts import actions as accounts
from sweepstake.refusal import ACCEPT_ALL

from ..factories import GameFactory, TournamentFactory, UserFactory
from ..helpers import cup, enter, hand

pytestmark = pytest.mark.django_db


def sent(board, user):
    return b"".join(update(board, "game", [f"u{user.pk}"])).decode()


def follow(game, changes, watching, *, every=1):
    """What the first viewer is sent after each change. They all look at `every` nth board."""
    board, seen = None, []
    for step, change in enumerate([lambda: None, *changes]):
        change()
        now = Game.objects.get(pk=game.pk)
        board = Board(now, board)
        if step % every == 0:
            pages = [sent(board, user) for user in watching]
            assert pages == [sent(Board(now), user) for user in watching], f"after change {step}"
            seen.append(pages[0])
    return seen


@pytest.mark.parametrize("every", [1, 2, 3])
def test_cards_carried_over_are_the_same_as_new_ones(organiser, every):
    tournament = TournamentFactory(plan=cup(together=False), source="")
    game = GameFactory(tournament=tournament, rows=1, columns=2)
    first, second = UserFactory(), UserFactory()
    hand(game, "BD", "AC", user=first)
    score = partial(enter, tournament, accept=ACCEPT_ALL)
    relabel = partial(tournaments.relabel, tournament=tournament, by=None)
    void = partial(core.set_voided, game=game, reason="Unpaid", by=None, accept=ACCEPT_ALL)
    changes = [
        lambda: hand(game, "AD", "BC", user=second),
        lambda: relabel(team="A", label=Label("Aardvarks")),
        lambda: score(1, (1, 0)),
        lambda: relabel(team="C", label=Label("Team C", "fr")),
        lambda: score(1, (0, 1)),
        lambda: accounts.rename(user=first, name="New Name", by=organiser),
        lambda: core.set_paid(game=game, players=[1], paid=True, by=None),
        lambda: score(2, (0, 1)),
        lambda: void(player=2, voided=True),
        lambda: void(player=2, voided=False),
        lambda: score(2, (1, 0)),
        lambda: score(2),
    ]
    seen = follow(game, changes, [first, second], every=every)
    assert any('class="card won"' in page for page in seen)


def test_a_card_that_wins_with_no_new_mark_is_drawn_again():
    tournament = TournamentFactory(plan=cup(together=False), source="")
    game, user = GameFactory(tournament=tournament, rows=1, columns=2), UserFactory()
    hand(game, "AB", user=user)
    results = [partial(enter, tournament, n, (1, 0), accept=ACCEPT_ALL) for n in (1, 2, 3, 4)]
    *before, last = follow(game, results, [user])
    assert 'class="card won"' in last.partition('id="live-own"')[0]
    assert not any('class="card won"' in page for page in before)


def test_the_first_viewers_time_zone_is_not_kept_for_the_rest():
    tournament = TournamentFactory(plan=cup(), source="")
    game, user = GameFactory(tournament=tournament, rows=1, columns=2), UserFactory()
    hand(game, "BD", user=user)
    for match in (1, 2):
        enter(tournament, match, (1, 0), accept=ACCEPT_ALL)
    board = Board(Game.objects.get(pk=game.pk))
    with timezone.override("Asia/Tokyo"):
        assert "18:00 UTC" in board.rows()
    assert "JST" not in sent(board, user)


def test_names_that_look_like_formats_or_markup_stay_text():
    game = GameFactory(name="100% %b", rows=1, columns=2)
    user = UserFactory(name="%b %(name)s <i>100%")
    label = Label("%s <b>{0}")
    tournaments.relabel(tournament=game.knockout.tournament, team="ITA", label=label, by=None)
    hand(game, ["ITA", "BEL"], user=user)
    [page] = follow(game, [], [user])
    assert "<b>%b %(name)s &lt;i&gt;100%</b>" in page
    assert "<span>%s &lt;b&gt;{0}</span>" in page
    assert "<i>100%" not in page
