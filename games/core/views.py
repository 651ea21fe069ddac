import threading
from collections import Counter

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sweepstake.accounts.views import signed_in
from sweepstake.refusal import Refusal

from . import actions, books, money, printing, record, visitors
from .forms import BuyForm
from .models import Game, Player, Status

# Only for speed: those who wait for SQLite's own lock sleep and poll, and it stands idle.
_queue = threading.Lock()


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
                raise Refusal(_("Choose how many you want. Nothing was dealt."))
            with _queue:
                actions.buy(game=game, user=user, **form.cleaned_data)
        except actions.AlreadyBought as refusal:
            messages.info(request, str(refusal))
            return redirect(game)
        except Refusal as refusal:
            problem = str(refusal)
        else:
            return redirect(f"{game.get_absolute_url()}?dealt")
    elif game.players.filter(user=user).exists() or game.orders.filter(user=user).exists():
        return redirect(game)
    context = {
        "game": game,
        "problem": problem,
        "choices": {n: game.spell(n * game.price) for n in range(1, game.batch_limit + 1)},
    }
    return render(request, "core/buy.html", context, status=409 if problem else 200)


@never_cache
def receipt(request: HttpRequest, slug: str) -> HttpResponse:
    game = public_game(slug)
    if not (player := visitors.player(request, game)):
        return _no_cards(request)
    [account] = books.accounts(game, player=player)
    context = {"game": game, "purchase": account.purchase, "account": account}
    return render(request, "core/receipt.html", context)


@never_cache
def print_own(request: HttpRequest, slug: str) -> HttpResponse:
    game = public_game(slug)
    player = visitors.player(request, game)
    return printing.page(request, game, player.number) if player else _no_cards(request)


@never_cache
def guest(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    """A private link to the cards of someone who bought at the desk."""
    game = public_game(slug)
    player: Player = get_object_or_404(game.players, user=None, guest_token=token)
    if request.method == "POST" and request.user.is_authenticated:
        try:
            actions.attach(game=game, token=token, user=signed_in(request))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, _("They are now in your account."))
            return redirect(game)
    visitors.remember_link(request, player)
    has_own = request.user.is_authenticated and game.players.filter(user=request.user).exists()
    return render(request, "core/guest.html", {"game": game, "player": player, "has_own": has_own})


@never_cache
@login_required
def owed(request: HttpRequest) -> HttpResponse:
    balances = books.balances(signed_in(request))
    totals: Counter[tuple[bool, str]] = Counter()
    for game, balance in balances:
        totals[balance < 0, game.currency] += abs(balance)
    context = {
        "lines": [(game, balance < 0, abs(balance)) for game, balance in balances],
        "totals": [(owes, money.spell(amount, code)) for (owes, code), amount in totals.items()],
        "notes": dict.fromkeys(g.pay_note for g, balance in balances if balance < 0 and g.pay_note),
    }
    return render(request, "core/owed.html", context)


@require_safe
@never_cache
def public_record(request: HttpRequest, slug: str) -> HttpResponse:
    return HttpResponse(record.dump(public_game(slug)), "application/json")


def _no_cards(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        raise Http404
    return redirect_to_login(request.get_full_path())
