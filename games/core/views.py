from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from sweepstake.accounts.views import signed_in
from sweepstake.refusal import Refusal

from . import actions
from .forms import BuyForm
from .models import Game, Purchase, Status


def public_game(slug: str) -> Game:
    return get_object_or_404(Game.objects.exclude(status=Status.DRAFT), slug=slug)


@never_cache
@login_required
def buy(request: HttpRequest, slug: str) -> HttpResponse:
    game, user = public_game(slug), signed_in(request)
    problem = ""
    if request.method == "POST":
        form = BuyForm(request.POST)
        try:
            if not form.is_valid():
                raise Refusal(_("Choose how many cards you want. Nothing was dealt."))
            actions.buy(game=game, user=user, **form.cleaned_data)
        except actions.AlreadyBought as refusal:
            messages.info(request, str(refusal))
            return redirect(game)
        except Refusal as refusal:
            problem = str(refusal)
        else:
            return redirect(f"{game.get_absolute_url()}?dealt")
    elif game.players.filter(user=user).exists():
        return redirect(game)
    context = {
        "game": game,
        "problem": problem,
        "choices": {n: game.spell(n * game.price) for n in range(1, game.batch_limit + 1)},
    }
    return render(request, "core/buy.html", context, status=409 if problem else 200)


@login_required
def receipt(request: HttpRequest, slug: str) -> HttpResponse:
    game = public_game(slug)
    purchase = get_object_or_404(Purchase, player__game=game, player__user=signed_in(request))
    context = {
        "game": game,
        "purchase": purchase,
        "cost": game.spell(purchase.quantity * game.price),
    }
    return render(request, "core/receipt.html", context)
