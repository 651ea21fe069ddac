"""What an open page is sent: its whole current state, as pieces for htmx to swap in by id."""

from weakref import WeakKeyDictionary

from .board import Board, Regions

# The game's own page is sent its content. Any other is sent the version, and fetches its own.
SCREENS = ("game", "version")

_shared: WeakKeyDictionary[Board, bytes] = WeakKeyDictionary()


def update(board: Board, screen: str, user_id: int | None) -> bytes:
    version = (
        f'<input type="hidden" id="live-version" name="seen" value="{board.version}" '
        'hx-swap-oob="true">'
    ).encode()
    if screen != "game":
        return version
    if board not in _shared:
        _shared[board] = _swaps(board.shared)
    return b"".join([_shared[board], _swaps(board.personal(user_id)), version])


def _swaps(regions: Regions) -> bytes:
    html = "".join(
        f'<div id="live-{name}" hx-swap-oob="innerHTML">{content}</div>'
        for name, content in regions.items()
    )
    # A line break would end a server-sent event's data early.
    return html.encode().replace(b"\n", b" ").replace(b"\r", b" ")
