"""What the first format left unsaid is filled in when it is opened."""

import contextlib
import re
import sqlite3
import zipfile

from ..helpers import ROOT
from ..servers import command


@contextlib.contextmanager
def first_format(folder):
    with zipfile.ZipFile(ROOT / "tests/fixtures/format-1.zip") as backup:
        path = backup.extract("sweepstake.sqlite3", folder)
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
        yield database


def test_prices_keep_their_digits_and_a_payment_during_play_is_remembered(tmp_path):
    with first_format(tmp_path) as database:
        started = "SELECT id FROM core_game WHERE started_at IS NOT NULL ORDER BY id"
        first, second = [pk for (pk,) in database.execute(started)][:2]
        database.execute("UPDATE core_game SET currency = 'HUF' WHERE id = ?", [first])
        database.execute("DELETE FROM core_gameaudit")
        database.executemany(
            "INSERT INTO core_gameaudit (game_id, at, text) VALUES (?, ?, ?)",
            [
                (second, "2000-01-01 00:00:00", "Marked player 1 as not paid."),
                (second, "2100-01-01 00:00:00", "Marked player 2 as not paid."),
            ],
        )
        assert command("migrate", data=tmp_path).returncode == 0
        digits = dict(database.execute("SELECT id, currency_digits FROM core_game"))
        remembered = database.execute(
            "SELECT game_id, number FROM core_purchase "
            "JOIN core_player ON core_player.id = player_id WHERE paid_in_play"
        ).fetchall()
    assert (digits[first], digits[second]) == (0, 2)
    assert remembered == [(second, 2)]


def test_the_first_formats_history_still_shows_and_only_typed_words_can_be_erased(tmp_path):
    script = """
from games.core.models import GameAudit
from games.tournaments.models import TournamentAudit
from sweepstake.accounts.erasing import reword
from sweepstake.accounts.models import AccountAudit
for entry in GameAudit.objects.all():
    reword(entry, lambda typed: "[erased]", from_scripts=True)
for trail in (GameAudit, TournamentAudit, AccountAudit):
    print(*trail.objects.order_by("id"), sep="\\n")
"""
    with first_format(tmp_path) as database:
        stored = [
            text
            for table in ("core_gameaudit", "tournaments_tournamentaudit", "accounts_accountaudit")
            for (text,) in database.execute(f"SELECT text FROM {table} ORDER BY id")
        ]
    assert command("migrate", data=tmp_path).returncode == 0
    shown = command("shell", "-v0", "-c", script, data=tmp_path).stdout.strip().splitlines()
    assert "Opened the game." in stored
    assert shown == [re.sub(r"(?<=^Voided player \d: ).*", "[erased]", each) for each in stored]
