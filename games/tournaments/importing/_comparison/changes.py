"""What an import would change, in words for the preview."""

from django.utils.translation import gettext as _

from sweepstake.times import spell

from ...overview import Overview
from ...plan import Plan


def describe(before: Plan, after: Plan, restated: frozenset[int]) -> list[str]:
    old, new = Overview(before), Overview(after)
    lines = [
        _("%(new)s takes the place of %(old)s.") % {"new": label.name, "old": old.name(code)}
        for code, label in after.labels.items()
        if label.name != old.name(code)
    ]
    if after.name != before.name:
        lines.append(_("Renamed to %s.") % after.name)
    if any(
        getattr(old.facts, k) != getattr(new.facts, k)
        for k in ("tiebreak", "places", "best_thirds")
    ):
        lines.append(new.format_text)
    for fixture in after.facts.schedule:
        was = old.facts.by_number.get(fixture.number)
        words = {
            "match": new.match(fixture.number),
            "round": fixture.round,
            "when": spell(fixture.kickoff),
        }
        if not was:
            lines.append(_("New match: %(match)s, %(when)s.") % words)
            continue
        if was.kickoff != fixture.kickoff:
            lines.append(
                _("Moved from %(old)s to %(when)s: %(match)s.")
                % (words | {"old": spell(was.kickoff)})
            )
        others = (
            was.number in restated and new.match(was.number).teams != old.match(was.number).teams
        )
        if was.result and (others or was.result != fixture.result):
            lines.append(
                _("Changed %(old)s to %(match)s.") % (words | {"old": old.match(was.number)})
            )
        elif was.result != fixture.result:
            lines.append(_("New result: %(match)s.") % words)
        elif was.sides != fixture.sides:
            lines.append(_("%(round)s: %(match)s.") % words)
    return lines
