from django import forms
from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.urls import path, reverse

from games.core import actions as core
from games.core.admin.setting_up import draft_saved
from games.core.models import Game, Prize
from sweepstake.admin.pages import admin_url, form_page, posted

from . import actions
from .rules import BOOBY


class SetupForm(forms.Form):
    booby = forms.CharField(label="The last prize is called")


class ScratchForm(forms.Form):
    number = forms.IntegerField(label="Number")


def set_up(request):
    def save(booby):
        prizes = [Prize(share=70), Prize(key=BOOBY, name=booby, share=30)]
        fields = {"name": "The raffle", "price": 100, "prizes": prizes}
        return draft_saved(core.save_draft(game=Game(kind="raffle"), by=request.user, **fields))

    form, back = SetupForm(posted(request)), reverse("admin:index")
    return form_page(request, title="Raffle", form=form, act=save, button="Preview", back=back)


def page_for(verb, form_class):
    def view(request, pk):
        game = Game.objects.get(pk=pk)
        return form_page(
            request,
            title="Raffle",
            form=form_class(posted(request)),
            act=lambda **fields: verb(game=game, **fields) or "Done.",
            button="Do it",
            back=admin_url(game),
        )

    return admin.site.admin_view(view)


@login_not_required
def about(request):
    return HttpResponse("About raffles")


app_name = "raffle"
urlpatterns = [
    path("raffle/", about, name="about"),
    path("raffle/new/", admin.site.admin_view(set_up), name="set-up"),
    path("raffle/<int:pk>/draw/", page_for(actions.draw, forms.Form), name="draw"),
    path("raffle/<int:pk>/scratch/", page_for(actions.scratch, ScratchForm), name="scratch"),
]
