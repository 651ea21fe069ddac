"""Mend brackets in which a match skips a round that shares its kickoff.

An import looked for each side's last match among those with an earlier kickoff. With the
semi-finals and the final at one time, that gave the final the winners of quarter-finals.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import migrations

from games.rules import snapshot
from games.rules.progress import progress

ENDS = ("home_slot", "away_slot")

Match = Any  # the model as it was then
Mend = tuple[Match, str, str]  # a column of a match, and its right slot


def mend(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("tournaments", "Match").objects.using(schema_editor.connection.alias)
    together = defaultdict(list)
    for match in matches.exclude(stage="group").order_by("number"):
        together[match.tournament_id, match.kickoff].append(match)
    mends = [each for same_time in together.values() for each in mended_slots(same_time)]
    # A result stays with the teams that it was entered for, so those are named first.
    played = {
        match: teams_of(match) for match, _end, _slot in mends if match.home_score is not None
    }
    for match, teams in played.items():
        matches.filter(pk=match.pk).update(**teams)
    for match, end, slot in mends:
        matches.filter(pk=match.pk).update(**{end: slot})


def teams_of(match: Match) -> dict[str, Any]:
    tournament = match.tournament
    teams = list(tournament.teams.order_by("id"))
    codes = {team.pk: team.code for team in teams}
    facts = {
        "teams": [[team.code, team.group] for team in teams],
        "strikes": [[team.code, team.struck_at.isoformat()] for team in teams if team.struck_at],
        "matches": [dumped(each, codes) for each in tournament.matches.order_by("number").values()],
    }
    for key in ("tiebreak", "places", "best_thirds", "rulings"):
        facts[key] = getattr(tournament, key)
    pairing = progress(snapshot.load(facts)).pairings[match.number]
    by_code = {team.code: team for team in teams}
    return {"home": by_code.get(pairing.home), "away": by_code.get(pairing.away)}


def dumped(row: dict[str, Any], codes: dict[int, str]) -> dict[str, Any]:
    data = row | {end: codes.get(row[f"{end}_id"]) for end in ("home", "away")}
    for part in ("score", "extra_time", "penalties"):
        if row[f"home_{part}"] is not None:
            data[part] = [row[f"home_{part}"], row[f"away_{part}"]]
    return data | {"kickoff": row["kickoff"].isoformat()}


def mended_slots(matches: list[Match]) -> Iterator[Mend]:
    # One winner can feed only one match. Of several that claim it, each feeds the next.
    size = Counter(match.round for match in matches)
    for_title = sorted(
        (match for match in matches if match.stage == "knockout"),
        key=lambda match: (
            match.round == "Final",
            match.round == "Semi-finals",
            -size[match.round],
        ),
    )
    semis = [match for match in for_title if match.round == "Semi-finals"]
    last_to_take: dict[str, Match] = {}
    for match in for_title:
        if match.round == "Final" and len(semis) == 2:
            continue
        for end in ENDS:
            if (slot := getattr(match, end)).startswith("W"):
                if slot in last_to_take:
                    yield match, end, f"W{last_to_take[slot].number}"
                last_to_take[slot] = match

    for match in matches:
        if match.round in ("Final", "Third place") and len(semis) == 2:
            yield from after_semi_finals(match, semis, last_to_take)


def after_semi_finals(
    match: Match, semis: list[Match], last_to_take: dict[str, Match]
) -> Iterator[Mend]:
    letter = "W" if match.stage == "knockout" else "L"
    slots = {end: getattr(match, end) for end in ENDS}
    right = [f"{letter}{semi.number}" for semi in semis]
    if not any(slot.startswith(letter) and slot not in right for slot in slots.values()):
        return

    def came_through(end: str, semi: Match) -> bool:
        team = getattr(match, end.replace("slot", "id"))
        named = team and team in (semi.home_id, semi.away_id)
        return bool(named) or last_to_take.get(f"W{slots[end][1:]}") == semi

    crossed = came_through("home_slot", semis[1]) or came_through("away_slot", semis[0])
    for end, slot in zip(ENDS, right[::-1] if crossed else right, strict=True):
        yield match, end, slot


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_for_a_game")]
    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
