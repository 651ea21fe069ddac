from collections.abc import Collection
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.core.forms import GameForm
from games.core.models import Game
from games.following.choices import Choice as Choice
from games.following.choices import choices as choices
from games.rules.cards import SIZES, default_size
from sweepstake.forms import LocalTimeField, offer

from .sizes import in_words


class _TournamentSelect(forms.Select):
    """Marks the tournaments with results, so that the style sheet can offer their replay."""

    with_results: Collection[str] = ()

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-has-results"] = value in self.with_results
        return option


class SetupForm(GameForm):
    tournament = forms.ChoiceField(label=gettext_lazy("Tournament"), widget=_TournamentSelect)
    replay = forms.BooleanField(
        label=gettext_lazy("Replay this tournament without its results"),
        required=False,
        help_text=gettext_lazy("The game is played on a fresh copy."),
    )
    size = forms.ChoiceField(
        label=gettext_lazy("Card size"),
        required=False,
        help_text=gettext_lazy("Bigger cards make a longer game."),
    )
    late_buy_in = forms.BooleanField(
        label=gettext_lazy("Allow late buy-in"),
        required=False,
        help_text=gettext_lazy("Keep selling after results come in. Late cards are blind too."),
    )
    late_until = LocalTimeField(
        label=gettext_lazy("Late buy-in ends"),
        required=False,
        help_text=gettext_lazy("At the latest, when the knockout rounds begin or a card is full."),
    )

    def __init__(self, data: Any, game: Game, tournament: str = "") -> None:
        self.choices = choices()
        chosen = tournament if tournament in self.choices else next(iter(self.choices))
        initial: dict[str, Any] = {
            "tournament": chosen,
            "closes_at": self.choices[chosen].first_kickoff,
        }
        if game.pk:
            setup = game.knockout
            initial = {
                "tournament": setup.tournament.slug,
                "size": f"{setup.rows}x{setup.columns}",
                "late_buy_in": setup.late_buy_in,
                "name": "" if setup.tournament.name.startswith(game.name) else game.name,
                "closes_at": None,
                "late_until" if setup.late_buy_in else "closes_at": game.closes_at,
            }
        super().__init__(self._with_added_copy(data), game, **initial)
        self.fields["tournament"].widget.with_results = [
            key for key, choice in self.choices.items() if choice.has_results
        ]
        sizes = {f"{rows}x{columns}": in_words(rows, columns) for rows, columns in SIZES}
        offer(self.fields["size"], {"": _("The usual size")} | sizes)
        offer(
            self.fields["tournament"], {key: choice.label for key, choice in self.choices.items()}
        )
        self.fields["closes_at"].help_text = _(
            "In your time zone. The first result closes them too."
        )

    def _with_added_copy(self, data: Any) -> Any:
        """A bundled tournament leaves the list once it is added, but an open page still has it."""
        for key, choice in self.choices.items() if data else ():
            ready = choice.stored and not choice.has_results
            if ready and data.get("tournament") == f"bundled:{choice.source}":
                data = data.copy()
                data["tournament"] = key
        return data

    @property
    def offers_replay(self) -> bool:
        choice = self.choices.get(self["tournament"].value())
        return bool(choice and choice.has_results)

    @property
    def proposed_deadlines(self) -> dict[str, str]:
        """For the page's script, which proposes one as the tournament is changed."""
        return {
            key: f"{timezone.localtime(choice.first_kickoff):%Y-%m-%dT%H:%M}"
            for key, choice in self.choices.items()
            if choice.first_kickoff
        }

    def clean(self) -> dict[str, Any]:
        fields = super().clean()
        deadline = "late_until" if fields.get("late_buy_in") else "closes_at"
        if fields.get(deadline) and fields[deadline] <= timezone.now():
            self.add_error(deadline, _("That time has passed, so sales would already be over."))
        if self.errors:
            return fields
        choice = fields["tournament"] = self.choices[fields["tournament"]]
        size = fields.pop("size")
        usual = default_size(len(choice.plan.labels))
        fields["rows"], fields["columns"] = map(int, size.split("x")) if size else usual
        fields["closes_at"] = fields[deadline]
        fields["name"] = fields["name"] or choice.plan.name[:80]
        del fields["late_until"]
        return fields
