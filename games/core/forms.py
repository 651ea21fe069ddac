from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sweepstake.accounts.names import validate_name
from sweepstake.forms import LocalTimeField

from . import money
from .models import MOST_CARDS, Game


class GameForm(forms.Form):
    """What every kind of game asks of its organiser."""

    name = forms.CharField(
        label=gettext_lazy("Name"),
        max_length=80,
        required=False,
        validators=[validate_name],
        help_text=gettext_lazy("Leave it empty to have one chosen."),
    )
    price = forms.CharField(
        label=gettext_lazy("Price of a card"),
        max_length=20,
        initial="2",
        help_text=gettext_lazy("0 makes a free game."),
        widget=forms.TextInput({"inputmode": "decimal"}),
    )
    currency = forms.ChoiceField(label=gettext_lazy("Currency"), choices=money.currencies)
    words = forms.CharField(
        label=gettext_lazy("Prize, if the game is free"),
        max_length=100,
        required=False,
        help_text=gettext_lazy("Such as “a day off”."),
    )
    batch_limit = forms.IntegerField(
        label=gettext_lazy("Most cards for one player"),
        min_value=1,
        max_value=MOST_CARDS,
        initial=5,
    )
    closes_at = LocalTimeField(label=gettext_lazy("Sales close"), required=False)

    def __init__(self, data: Any, game: Game, **initial: Any) -> None:
        if game.pk:
            initial = {
                **{name: getattr(game, name) for name in ("name", "currency", "batch_limit")},
                "closes_at": game.closes_at,
                "price": money.plain(game.price, game.currency),
                "words": game.prizes.values_list("words", flat=True).first(),
            } | initial
        elif latest := Game.objects.first():
            initial["currency"] = latest.currency
        super().__init__(data, initial=initial)

    def clean(self) -> dict[str, Any]:
        fields = self.cleaned_data
        if "price" in fields and "currency" in fields:
            try:
                fields["price"] = money.parse(fields["price"], fields["currency"])
            except forms.ValidationError as error:
                self.add_error("price", error)
        if fields.get("price") and fields.get("words"):
            self.add_error("words", _("The pot is the prize here. Empty this, or make it free."))
        return fields


class DeadlineForm(forms.Form):
    closes_at = LocalTimeField(
        label=gettext_lazy("Sales close"),
        required=False,
        help_text=gettext_lazy("In your time zone. Empty: sales stay open until play ends them."),
    )


class VoidForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=200,
        help_text=gettext_lazy("Only organisers see it."),
    )


class SettleForm(forms.Form):
    expected = forms.CharField(widget=forms.HiddenInput)


class BuyForm(forms.Form):
    quantity = forms.IntegerField()
    seal = forms.CharField(required=False)
