"""What each kind's own set-up screens share."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from sweepstake.admin.models import Creation
from sweepstake.admin.pages import Done, GuardedAdmin, accepted, admin_url, form_page, merge_changes
from sweepstake.admin.templatetags.visits import new_visit
from sweepstake.refusal import confirm

from ..events import ReplacesDraft
from ..models import Game, Status


class SetupAdmin(GuardedAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:core_game_changelist")  # one list holds every kind


def draft_saved(game: Game) -> Done:
    return Done(_("The draft is saved. Nobody sees it until you open it."), admin_url(game))


def draft_page(
    request: HttpRequest,
    game: Game,
    *,
    title: str,
    template: str,
    make_form: Callable[[Game], forms.BaseForm],
    save: Callable[..., Game],
    together: Sequence[Collection[str]] = (),
) -> HttpResponse:
    """Make a draft or change one. `save` is given the game and the form's cleaned data.

    Each visit to the page for a new game has a name, which its address and its form carry. Going
    back to it therefore changes the draft that it made.
    """
    visit = "" if game.pk else _visit(request)
    if made := Creation.objects.filter(visit=visit).first():
        game = Game.objects.filter(pk=made.object_id, kind=game.kind).first() or game
    if game.status != Status.DRAFT:
        if request.method == "POST":
            messages.error(request, _("Not saved: the game is open now, so its terms are fixed."))
        return redirect(admin_url(game))
    # The page as it was before there was a draft, which has no values of the draft's to compare.
    from_blank_page = "blank" in request.POST

    @transaction.atomic
    def act(**fields: Any) -> Done:
        if made and game.pk and from_blank_page and game.revision != made.revision:
            confirm([ReplacesDraft(game, game.revision)], accepted(request))
        saved = save(game, **fields)
        if visit:
            Creation(visit=visit, object_id=saved.pk, revision=saved.revision).save()
        return draft_saved(saved)

    form = make_form(game)
    prizes = [name for name in form.fields if name.startswith(("share_", "words_"))]
    context: dict[str, Any] = {"hidden": {"visit": visit, "blank": "yes"}}
    if game.pk and not from_blank_page:
        context = merge_changes(request, form, [{"price", "currency", *prizes}, *together])
    return form_page(
        request,
        title=title,
        form=form,
        act=act,
        button=_("Preview"),
        back=admin_url(game) if game.pk else reverse("admin:index"),
        template=template,
        **context,
    )


def _visit(request: HttpRequest) -> str:
    given = request.POST.get("visit") or request.GET.get("visit", "")
    return given if re.fullmatch(r"[0-9a-f]{16}", given) else new_visit()
