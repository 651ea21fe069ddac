"""What an open page is sent: its whole current state, as pieces for htmx to swap in by id."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from .board import Board, Regions

# A page that is none of its kind's screens is sent only the version, and fetches its own content.
VERSION_ONLY = "version"

_SWAP = b'<div id="live-%b" hx-swap-oob="innerHTML">%b</div>'
_shared: WeakKeyDictionary[Board, dict[str, bytes]] = WeakKeyDictionary()


def update(board: Board, screen: str, keys: Sequence[str]) -> bytes:
    made = _shared.setdefault(board, {})
    if screen not in made:
        version = (
            f'<input type="hidden" id="live-version" name="seen" value="{board.version}" '
            'hx-swap-oob="true">'
        )
        regions = {} if screen == VERSION_ONLY else board.shared(screen)
        made[screen] = _swaps(regions) + version.encode()
    return _swaps(board.personal(keys)) + made[screen] if screen == "game" else made[screen]


def _swaps(regions: Regions) -> bytes:
    html = b"".join(
        [_SWAP % (name.encode(), content.encode()) for name, content in regions.items()]
    )
    # A line break would end a server-sent event's data early.
    return html.replace(b"\n", b" ").replace(b"\r", b" ")
