"""A tournament as a workbook that imports back unchanged, and the template."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from games.rules.facts import Stage
from games.rules.moments import timestamp

from ..models import result_columns
from ..overview import Overview
from ..plan import Plan

TEMPLATE = """\
Match,Round,Group,Date,Time,Home,Away,Home score,Away score,Extra time,Penalties
1,Groups,A,2030-06-01,17:00,Wales,Italy,,,,
2,Groups,B,2030-06-01,20:00,Japan,Ghana,,,,
3,Groups,A,2030-06-04,17:00,Italy,Chile,,,,
4,Groups,B,2030-06-04,20:00,Ghana,Spain,,,,
5,Groups,A,2030-06-07,17:00,Chile,Wales,,,,
6,Groups,B,2030-06-07,20:00,Spain,Japan,,,,
7,Semi-finals,,2030-06-10,17:00,1A,2B,,,,
8,Semi-finals,,2030-06-10,20:00,1B,2A,,,,
9,Third place,,2030-06-13,17:00,L7,L8,,,,
10,Final,,2030-06-13,20:00,W7,W8,,,,
"""


def workbook(plan: Plan) -> bytes:
    facts = plan.facts
    struck = {team: timestamp(at) for team, at in facts.strikes}
    book = Workbook()
    book.remove(book.worksheets[0])
    _add_sheet(book, "Matches", _matches(plan))
    teams = [
        [plan.labels[code].name, group, code, plan.labels[code].flag, struck.get(code)]
        for code, group in facts.entrants
    ]
    _add_sheet(book, "Teams", [["Team", "Group", "Code", "Flag", "Put out"], *teams])
    settings = [["Setting", "Value"], ["Name", plan.name], ["Tie-break", facts.tiebreak.value]]
    _add_sheet(book, "Settings", [*settings, *(["Tie ranked", *each] for each in facts.rulings)])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def _matches(plan: Plan) -> Iterator[list[Any]]:
    shown, group_of = Overview(plan), dict(plan.facts.entrants)
    scores = [name.replace("_", " ").capitalize() for name in result_columns(None)]
    yield [
        "Match",
        "Round",
        "Group",
        "Kickoff (UTC)",
        "Home",
        "Away",
        *scores,
        "Home from",
        "Away from",
    ]
    for fixture in plan.facts.schedule:
        # Write 1A and not the group's winner: on import, a name would overrule the tables.
        sides = [
            plan.labels[team].name
            if (team := side.team or shown.progress.comes_from(side.slot))
            else str(side.slot) or "To be announced"
            for side in fixture.sides.values()
        ]
        goals = list(result_columns(fixture.result).values())
        if level := plan.unfinished.get(fixture.number):
            goals[:2] = map(int, level.split("–"))
        yield [
            fixture.number,
            fixture.round,
            group_of[fixture.home.team or ""] if fixture.stage == Stage.GROUP else None,
            timestamp(fixture.kickoff)[:16].replace("T", " "),
            *sides,
            *goals,
            *(str(side.slot) for side in fixture.sides.values()),
        ]


def _add_sheet(book: Workbook, title: str, rows: Iterable[list[Any]]) -> None:
    sheet = book.create_sheet(title)
    for row in rows:
        sheet.append([None if cell == "" else cell for cell in row])
    for number, cells in enumerate(sheet.columns, start=1):
        widest = max(len(str(cell.value or "")) for cell in cells)
        sheet.column_dimensions[get_column_letter(number)].width = widest + 3
        cells[0].font = Font(bold=True)
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # a name such as =1+1 is not a formula
    sheet.freeze_panes = "A2"
