"""The log's entries about the tournament, in words."""

from datetime import datetime

from django.utils.translation import gettext as _

from games.core.kinds import Json
from games.rules.snapshot import load_result
from games.tournaments.overview import dash, finish_text
from games.tournaments.plan import Label
from sweepstake.text import listed
from sweepstake.times import spell


class Describer:
    def __init__(self, labels: dict[str, Label]) -> None:
        self._names = {code: label.name for code, label in labels.items()}

    def __call__(self, event: str, data: Json) -> str:
        if event == "result":
            return self._result(data)
        if event == "match":
            named = [self._names[data[end]] for end in ("home", "away") if end in data]
            text = _("Match %(number)d set for %(when)s") % {
                "number": data["number"],
                "when": _time(data["kickoff"]),
            }
            return f"{text} ({listed(named)})." if named else f"{text}."
        if event == "match-dropped":
            return _("Match %d was dropped.") % (data["number"],)
        return self._tournament(data)

    def _result(self, data: Json) -> str:
        home, away = (self._names.get(code, "?") for code in data["teams"])
        if not (result := load_result(data)):
            return _("The result of %(home)s v %(away)s was cleared.") % {
                "home": home,
                "away": away,
            }
        text = f"{home} {dash(result.final_score)} {away}"
        return f"{text} ({finish})." if (finish := finish_text(result)) else f"{text}."

    def _tournament(self, data: Json) -> str:
        lines = []
        if "rulings" in data:
            orders = [", ".join(self._names[code] for code in order) for order in data["rulings"]]
            lines.append(_("Ties ranked by the organiser: %s.") % ("; ".join(orders) or _("none")))
        if "strikes" in data:
            struck = [f"{self._names[code]} ({_time(at)})" for code, at in data["strikes"]]
            lines.append(_("Put out by hand so far: %s.") % ("; ".join(struck) or _("nobody")))
        if data.keys() - {"rulings", "strikes"}:
            lines.append(_("The tournament’s format changed."))
        return " ".join(lines)


def _time(stamp: str) -> str:
    return spell(datetime.fromisoformat(stamp), "full")
