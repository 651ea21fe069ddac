"""A tournament's facts as JSON: the form in which games keep and log them."""

from datetime import datetime
from typing import Any

from .facts import Entrant, Facts, Fixture, Side, Slot, Stage, Strike, Tiebreak
from .moments import timestamp
from .results import Result, Score

Json = dict[str, Any]


def dump(facts: Facts) -> Json:
    return {
        "teams": [[team, group] for team, group in facts.entrants],
        "tiebreak": facts.tiebreak.value,
        "places": facts.places,
        "best_thirds": facts.best_thirds,
        "rulings": [list(order) for order in facts.rulings],
        "strikes": [[team, timestamp(at)] for team, at in facts.strikes],
        "matches": [dump_fixture(fixture) for fixture in facts.fixtures],
    }


def load(data: Json) -> Facts:
    return Facts(
        entrants=tuple(Entrant(*entrant) for entrant in data["teams"]),
        fixtures=tuple(load_fixture(match) for match in data["matches"]),
        tiebreak=Tiebreak(data["tiebreak"]),
        places=data["places"],
        best_thirds=data["best_thirds"],
        rulings=tuple(tuple(order) for order in data["rulings"]),
        strikes=tuple(Strike(team, datetime.fromisoformat(at)) for team, at in data["strikes"]),
    )


def dump_fixture(fixture: Fixture) -> Json:
    data: Json = {
        "number": fixture.number,
        "stage": fixture.stage.value,
        "round": fixture.round,
        "kickoff": timestamp(fixture.kickoff),
    }
    for seat, side in fixture.sides.items():
        data |= {seat.end: side.team, f"{seat.end}_slot": str(side.slot)}
    return {key: value for key, value in data.items() if value} | dump_result(fixture.result)


def dump_result(result: Result | None) -> Json:
    return {part: list(score) for part, score in vars(result).items() if score} if result else {}


def load_fixture(data: Json) -> Fixture:
    home, away = (
        Side(data.get(end), Slot.parse(data.get(f"{end}_slot", ""))) for end in ("home", "away")
    )
    return Fixture(
        number=data["number"],
        stage=Stage(data["stage"]),
        round=data.get("round", ""),
        kickoff=datetime.fromisoformat(data["kickoff"]),
        home=home,
        away=away,
        result=load_result(data),
    )


def load_result(data: Json) -> Result | None:
    score = _score(data, "score")
    return score and Result(score, _score(data, "extra_time"), _score(data, "penalties"))


def _score(data: Json, part: str) -> Score | None:
    return (data[part][0], data[part][1]) if part in data else None
