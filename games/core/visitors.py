"""Whose cards a browser holds: its account's or, with none, those of a private link."""

from django.http import HttpRequest

from .models import Game, Player

_SESSION_KEY = "guest_links"


def keys(request: HttpRequest, game: Game) -> tuple[str, ...]:
    """To be matched with `Holder.key`."""
    if request.user.is_authenticated:
        return (f"u{request.user.pk}",)
    token = _links(request).get(str(game.pk))
    return (f"g{token}",) if token else ()


def player(request: HttpRequest, game: Game) -> Player | None:
    for key in keys(request, game):
        lookup = {"user": key[1:]} if key[0] == "u" else {"guest_token": key[1:]}
        if found := game.players.filter(**lookup).first():
            return found
    return None


def remember_link(request: HttpRequest, guest: Player) -> None:
    request.session[_SESSION_KEY] = _links(request) | {str(guest.game_id): guest.guest_token}


def forget_link(request: HttpRequest, game: Game) -> None:
    if str(game.pk) in (links := _links(request)):
        request.session[_SESSION_KEY] = {key: links[key] for key in links.keys() - {str(game.pk)}}


def to_attach(request: HttpRequest) -> list[Player]:
    """The desk purchases whose links this browser has opened, and that its account could take."""
    if not (request.user.is_authenticated and (links := _links(request))):
        return []
    guests = Player.objects.filter(user=None, game__in=list(links), guest_token__in=links.values())
    guests = guests.exclude(game__players__user=request.user)
    return list(guests.select_related("game"))


def _links(request: HttpRequest) -> dict[str, str]:
    """By game."""
    links: dict[str, str] = request.session.get(_SESSION_KEY, {})
    return links
