"""The reason for putting a team out may name someone who is being erased."""

from typing import Any

from sweepstake.accounts.erasing import Mentions, reword

from .models import TournamentAudit


def forget(mentions: Mentions, **kwargs: Any) -> None:
    for entry in TournamentAudit.objects.all():
        if mentions.are_in(entry.text):
            reword(entry, mentions.remove)
