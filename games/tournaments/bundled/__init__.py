"""The tournaments that come with the site, one TOML file each."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from games.rules.facts import Entrant, Facts, Fixture, Side, Slot, Stage, Tiebreak
from games.rules.snapshot import load_result

from ..plan import Label, Plan


@cache
def plans() -> dict[str, Plan]:
    """By slug."""
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {file.stem: _plan(tomllib.loads(file.read_text("utf-8"))) for file in files}


def _plan(data: dict[str, Any]) -> Plan:
    groups = data["groups"]
    fixtures = (
        _fixture(match, each) for each in data.get("rounds", []) for match in each["matches"]
    )
    facts = Facts(
        entrants=tuple(Entrant(code, group) for group in groups for code in groups[group]),
        fixtures=tuple(sorted(fixtures, key=lambda fixture: fixture.number)),
        tiebreak=Tiebreak(data["tiebreak"]),
        places=data["places"],
        best_thirds=data["best_thirds"],
        rulings=tuple(map(tuple, data.get("rulings", []))),
    )
    labels = {code: Label(**team) for teams in groups.values() for code, team in teams.items()}
    return Plan(data["name"], labels, facts)


def _fixture(match: dict[str, Any], in_round: dict[str, Any]) -> Fixture:
    stage = Stage(in_round["stage"])
    home, away = (
        Side(match[end])
        if stage == Stage.GROUP
        else Side(match.get(f"{end}_team"), Slot.parse(match[end]))
        for end in ("home", "away")
    )
    return Fixture(
        match["number"], stage, in_round["name"], match["kickoff"], home, away, load_result(match)
    )
