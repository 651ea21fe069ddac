"""The two steps of a draw that uses an outside number."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from sweepstake.accounts.views import signed_in
from sweepstake.admin.pages import accepted, admin_url, form_page, posted

from .. import actions
from ..forms import OutsideNumberForm
from ..history import outside_number
from ..models import Game


def freeze(request: HttpRequest, game: Game) -> HttpResponse:
    def act() -> str:
        actions.freeze(game=game, by=signed_in(request), accept=accepted(request))
        return _("Frozen. Type in the outside number once it is known.")

    words = {"cards": game.nouns.cards, "source": game.outside_number}
    return form_page(
        request,
        title=_("Freeze the %(cards)s?") % words,
        intro=_(
            "This ends sales for good, and play counts as begun. Do it before anyone can know the "
            "outside number (%(source)s): everyone can see when you did."
        )
        % words,
        act=act,
        button=_("Freeze the %(cards)s") % words,
        back=_back(request, game),
        danger=True,
    )


def number(request: HttpRequest, game: Game) -> HttpResponse:
    known = outside_number(game)
    if not known.frozen:
        return redirect(f"{admin_url(game, 'freeze')}?{request.GET.urlencode()}")

    def act(numbers: list[int]) -> str:
        actions.set_outside_number(game=game, numbers=numbers, by=signed_in(request))
        return _("The outside number is %s. The draw can begin.") % str(outside_number(game))

    return form_page(
        request,
        title=_("The outside number"),
        intro=_(
            "It comes from: %s. Everyone sees what you type. You can correct it until the draw."
        )
        % game.outside_number,
        form=OutsideNumberForm(posted(request), initial={"numbers": str(known)}),
        act=act,
        button=_("Save the number"),
        back=_back(request, game),
    )


def _back(request: HttpRequest, game: Game) -> str:
    """To the screen from which the draw is run, if that is where they came from."""
    then = request.GET.get("next", "")
    is_ours = then.startswith("/") and url_has_allowed_host_and_scheme(then, allowed_hosts=None)
    return then if is_ours else admin_url(game)
