"""Which stored team each name in a newer copy means."""

from datetime import timedelta

from django.utils.translation import gettext as _

from sweepstake.text import listed

from ... import flags
from ...plan import Label, Plan
from .. import slots
from ..problems import BadFile, Problems
from ..rows import Row
from ..teams import Listed

# A match with no time is put at noon, so in another zone it may be up to a day out.
SAME_DAY = timedelta(hours=24)


def recognise(
    stored: Plan, arriving: dict[str, Listed], rows: list[Row], problems: Problems
) -> tuple[dict[str, str], dict[str, Label]]:
    """The stored code for each name's `flags.identity`, and each team's label from now on.

    A new name, such as the winner of a play-off, takes over the code of the team that it replaces.
    """
    labels, group_of = dict(stored.labels), dict(stored.facts.entrants)
    codes = {flags.identity(n): code for code, names in stored.former_names.items() for n in names}
    codes |= {flags.identity(label.name): code for code, label in labels.items()}
    absent = labels.keys() - {codes.get(key) for key in arriving}
    strangers = []
    for key, team in arriving.items():
        if key not in codes:
            same_group = [code for code in absent if group_of[code] == team.group]
            code = _stand_in(stored, key, same_group, rows)
            if not code:
                strangers.append(team.name)
                problems.add(_("%s is not one of this tournament’s teams.") % team.name)
                continue
            codes[key] = code
            absent.remove(code)
            if not slots.is_placeholder(team.name):
                strangers += [] if slots.is_placeholder(labels[code].name) else [team.name]
                flag = (
                    flags.flag_of(team.name) if any(each.flag for each in labels.values()) else ""
                )
                labels[code] = Label(team.name, flag)
        elif team.group and team.group != group_of[codes[key]]:
            words = {"team": team.name, "group": team.group}
            problems.add(_("%(team)s is not in Group %(group)s in this tournament.") % words)
    if len(strangers) > max(1, len(labels) // 8):
        text = _(
            "This looks like another tournament: %(count)d of its teams are not in this one, "
            "such as %(teams)s. Import it as a new one."
        )
        raise BadFile(text % {"count": len(strangers), "teams": listed(strangers[:3])})
    problems.stop()
    return codes, labels


def _stand_in(stored: Plan, key: str, candidates: list[str], rows: list[Row]) -> str | None:
    """The stored team that a new name replaces: the one whose matches are most like its own."""
    if len(candidates) == 1:
        return candidates[0]
    seats = {
        (row.kickoff, end, flags.identity(row.teams[1 - end] or ""))
        for row in rows
        for end, name in enumerate(row.teams)
        if flags.identity(name or "") == key
    }
    fit = dict.fromkeys(candidates, 0)
    for old in stored.facts.schedule:
        playing = old.home.team, old.away.team
        for end, code in enumerate(playing):
            other = playing[1 - end]
            rival = flags.identity(stored.labels[other].name) if other else ""
            for kickoff, its_end, its_rival in seats if code in fit else ():
                if kickoff and abs(kickoff - old.kickoff) < SAME_DAY:
                    alike = (kickoff == old.kickoff, end == its_end, rival == its_rival)
                    fit[code or ""] += 1 + sum(alike)
    best = [code for code in fit if fit[code] and fit[code] == max(fit.values())]
    return best[0] if len(best) == 1 else None
