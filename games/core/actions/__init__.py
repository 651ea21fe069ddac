"""Every change to a game. Each verb is one transaction that locks, checks, writes and logs."""

from .lifecycle import (
    back_to_draft,
    cancel,
    close_sales,
    delete_draft,
    open_game,
    save_draft,
    set_deadline,
    settle,
)
from .sales import AlreadyBought, buy, set_paid, set_voided

__all__ = [
    "AlreadyBought",
    "back_to_draft",
    "buy",
    "cancel",
    "close_sales",
    "delete_draft",
    "open_game",
    "save_draft",
    "set_deadline",
    "set_paid",
    "set_voided",
    "settle",
]
