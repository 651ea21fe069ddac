"""Whose cards a browser holds: its account's, or those of a private link that it has opened."""

from django.http import HttpRequest

from .models import Game, Player

_SESSION_KEY = "guest_links"


def keys(request: HttpRequest, game: Game) -> tuple[str, ...]:
    """To be matched with `Holder.key`, the account first."""
    token = request.session.get(_SESSION_KEY, {}).get(str(game.pk))
    found = {f"u{request.user.pk}": request.user.is_authenticated, f"g{token}": token}
    return tuple(key for key, held in found.items() if held)


def player(request: HttpRequest, game: Game) -> Player | None:
    for key in keys(request, game):
        lookup = {"user": key[1:]} if key[0] == "u" else {"guest_token": key[1:]}
        if found := game.players.filter(**lookup).first():
            return found
    return None


def remember_link(request: HttpRequest, guest: Player) -> None:
    links = request.session.get(_SESSION_KEY, {})
    request.session[_SESSION_KEY] = links | {str(guest.game_id): guest.guest_token}
