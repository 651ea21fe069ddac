"""What every sale asks while it holds the game's lock.

These are plain SQL because the ORM takes several times as long to build such a query as the
database takes to answer it, and in a rush every other buyer is waiting.
"""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import connection

from games.rules import chain
from sweepstake.accounts.models import User

from ..models import Game


def has_bought(game: Game, user: User) -> bool:
    return bool(
        _first("SELECT 1 FROM core_player WHERE game_id = %s AND user_id = %s", game.pk, user.pk)
    )


def is_erased(user: User) -> bool:
    query = "SELECT 1 FROM accounts_user WHERE id = %s AND erased_at IS NOT NULL"
    return bool(_first(query, user.pk))


def count_players(game: Game) -> int:
    return int(_first("SELECT COUNT(*) FROM core_player WHERE game_id = %s", game.pk)[0])


def any_dealt(game: Game, ids: Sequence[UUID]) -> bool:
    query = (
        f"SELECT 1 FROM core_card WHERE game_id = %s AND uid IN ({', '.join(['%s'] * len(ids))})"
    )
    return bool(_first(query, game.pk, *(uid.hex for uid in ids)))


def end_of_log(game: Game) -> tuple[int, str]:
    """The last entry's number and hash."""
    query = "SELECT number, hash FROM core_logentry WHERE game_id = %s ORDER BY number DESC LIMIT 1"
    return _first(query, game.pk) or (0, chain.START)


def _first(query: str, *values: int | str) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return cursor.fetchone()
