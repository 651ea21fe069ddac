"""What an open page is sent: its whole current state, as pieces for htmx to swap in by id."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from .board import Board
from .players import Own

# For tabs such as Players: they are told only that the game has changed, and reload their part.
VERSION_ONLY = "version"

_SWAP = b'<div id="live-%b" hx-swap-oob="innerHTML">%b</div>'
_OWN_SWAPS = b"".join(_SWAP % (name.encode(), b"%b") for name in Own._fields)
_shared: WeakKeyDictionary[Board, dict[str, bytes]] = WeakKeyDictionary()


def update(board: Board, screen: str, keys: Sequence[str]) -> tuple[bytes, bytes]:
    """The viewer's own part, and the part for everyone on that screen."""
    made = _shared.setdefault(board, {})
    if screen not in made:
        regions = {} if screen == VERSION_ONLY else board.shared(screen)
        swaps = [_SWAP % (name.encode(), content.encode()) for name, content in regions.items()]
        version = (
            f'<input type="hidden" id="live-version" name="seen" value="{board.version}" '
            'hx-swap-oob="true">'
        )
        made[screen] = _one_line(b"".join(swaps) + version.encode())
    return _one_line(_OWN_SWAPS % board.personal(keys)) if screen == "game" else b"", made[screen]


def _one_line(html: bytes) -> bytes:
    """A line break would end a server-sent event's data early."""
    return html.replace(b"\n", b" ").replace(b"\r", b" ")
