from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules.facts import Seat
from games.rules.results import MOST_GOALS
from games.rules.tables import Block
from sweepstake.accounts.names import validate_name
from sweepstake.forms import LocalTimeField, offer
from sweepstake.times import spell

from . import bundled, flags
from .actions import Entry
from .models import result_columns, result_from_columns
from .overview import MatchLine, Overview, slot_text


class ResultForm(forms.Form):
    """The scores of one match. Left empty, it has no result."""

    # Who the page showed as playing, and the result that it showed.
    seen = forms.RegexField(r"^\S+ \S+( (-|[0-9]{1,3})){6}$", widget=forms.HiddenInput)

    def __init__(self, data: Any, line: MatchLine) -> None:
        shown = result_columns(line.fixture.result)
        seen = [*(line.teams or "??"), *("-" if n is None else str(n) for n in shown.values())]
        super().__init__(data, prefix=f"m{line.fixture.number}", initial=shown)
        self.line, self._seen = line, " ".join(seen)
        self.initial["seen"] = self._seen
        self.parts = {"score": _("score")}
        if line.is_knockout:
            self.parts |= {"extra_time": _("after extra time"), "penalties": _("penalties")}
        for part, words in self.parts.items():
            for end in ("home", "away"):
                label = f"{getattr(line, end).label.name}: {words}"
                self.fields[f"{end}_{part}"] = _goals(label)

    @property
    def goes_beyond_normal_time(self) -> bool:
        later = [field for field in self.visible_fields() if not field.name.endswith("score")]
        return bool(self.errors) or any(field.value() not in (None, "") for field in later)

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if "seen" in self.errors:
            raise forms.ValidationError(_("This page is out of date. Open it again."))
        if self.errors:
            raise forms.ValidationError(_("Scores are whole numbers from 0 to 999."))
        given = {
            part: sum(typed[f"{end}_{part}"] is not None for end in ("home", "away"))
            for part in self.parts
        }
        if 1 in given.values():
            raise forms.ValidationError(_("Give both teams’ scores, with 0 for none."))
        if any(given.values()) and not given["score"]:
            raise forms.ValidationError(_("Give the score after normal time too."))
        return typed

    def entry(self) -> Entry:
        home, away, *goals = self.cleaned_data["seen"].split()
        shown = [None if each == "-" else int(each) for each in goals]
        was = result_from_columns(dict(zip(result_columns(None), shown, strict=True)))
        result = result_from_columns(self.cleaned_data)
        return Entry(self.line.fixture.number, (home, away), result, was)

    def refuse(self, reason: str) -> None:
        """Show why. The organiser has now seen the match as it stands, and may save again."""
        self.add_error(None, reason)
        self.data = {**dict(self.data.items()), self.add_prefix("seen"): self._seen}


def _goals(label: str) -> forms.IntegerField:
    attrs = {"inputmode": "numeric", "autocomplete": "off", "aria-label": label, "class": "goals"}
    return forms.IntegerField(
        label=label,
        required=False,
        min_value=0,
        max_value=MOST_GOALS,
        widget=forms.TextInput(attrs),
    )


class TieForm(forms.Form):
    use_required_attribute = False  # it shares the results screen's form with other buttons

    def __init__(self, data: Any, overview: Overview, teams: Block) -> None:
        super().__init__(data, prefix="-".join(sorted(teams)))
        self._teams = teams
        choices = {team: overview.name(team) for team in sorted(teams, key=overview.name)}
        for place in range(len(teams) - 1):
            label = _("And next?") if place else _("Who was ranked highest?")
            self.fields[f"place{place}"] = forms.ChoiceField(
                label=label, choices=choices, widget=forms.RadioSelect
            )

    def clean(self) -> dict[str, Any]:
        order = list(self.cleaned_data.values())
        if len(set(order)) < len(order):
            raise forms.ValidationError(_("Choose a different team for each place."))
        return {"order": [*order, *(team for team in self._teams if team not in order)]}


def seat_field(seat: Seat) -> str:
    return f"{seat.end}{seat.match}"


class SeatsForm(forms.Form):
    def __init__(
        self, data: Any, overview: Overview, options: Mapping[Seat, Block], *, filled: bool = False
    ) -> None:
        super().__init__(data)
        self._seats = {seat_field(seat): seat for seat in options}
        for name, seat in self._seats.items():
            line = overview.match(seat.match)
            rival = line.away if seat.end == "home" else line.home
            slot = slot_text(line.fixture.sides[seat].slot)
            teams = sorted(options[seat], key=overview.name)
            if not str(line.fixture.sides[seat].slot):
                end = _("first team") if seat.end == "home" else _("second team")
                slot = f"{line.round}, {spell(line.fixture.kickoff)}, {end}"
            self.fields[name] = forms.ChoiceField(
                label=_("Match %(number)d: %(slot)s") % {"number": seat.match, "slot": slot}
                if filled or not rival.code
                else _("Who plays %s?") % rival.label.name,
                choices={"": _("Not known yet")} | {team: overview.name(team) for team in teams},
                required=False,
            )
            if filled:
                self.initial[name] = getattr(line, seat.end).code

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data.items()
        return {"seats": {self._seats[name]: team or None for name, team in chosen}}


class KickoffForm(forms.Form):
    kickoff = LocalTimeField(
        label=gettext_lazy("Kickoff"),
        help_text=gettext_lazy("In your time zone. A postponed match counts at its new kickoff."),
    )


class StrikeForm(forms.Form):
    teams = forms.MultipleChoiceField(
        label=gettext_lazy("Who went out?"),
        help_text=gettext_lazy("Teams ticked together go out at the same moment."),
        widget=forms.CheckboxSelectMultiple({"class": "columns"}),
    )
    at = LocalTimeField(
        label=gettext_lazy("When"),
        initial=timezone.now,
        help_text=gettext_lazy("In your time zone. This decides which card filled first."),
    )
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=200,
        help_text=gettext_lazy("Such as “withdrew”. Only organisers see it."),
    )

    def __init__(self, data: Any, overview: Overview) -> None:
        super().__init__(data)
        if not overview.facts.fixtures:  # where this is how every team goes out
            self.fields["reason"].required = False
            self.fields["reason"].label = _("Note, if you want one")
        elif overview.unplayed and overview.unplayed[0].fixture.kickoff < timezone.now():
            # In a replay, today is long after the final.
            self.initial["at"] = overview.unplayed[0].fixture.kickoff - timedelta(minutes=1)
        struck = dict(overview.facts.strikes)
        teams = sorted((code for code in overview.labels if code not in struck), key=overview.name)
        offer(self.fields["teams"], {code: overview.name(code) for code in teams})


class TeamForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name"),
        max_length=60,
        validators=[validate_name],
        help_text=gettext_lazy("Cards show the new name. Their Board IDs do not change."),
    )
    flag = forms.ChoiceField(
        label=gettext_lazy("Flag"),
        required=False,
        choices=lambda: [("", _("None: show initials")), *flags.countries().items()],
    )


class BundledForm(forms.Form):
    slug = forms.ChoiceField(
        label=gettext_lazy("Tournament"),
        choices=lambda: [(slug, plan.name) for slug, plan in bundled.plans().items()],
        widget=forms.RadioSelect,
    )
    with_results = forms.BooleanField(
        label=gettext_lazy("Load its real results too"),
        required=False,
        help_text=gettext_lazy("Leave this unticked to replay it, entering the results yourself."),
    )
