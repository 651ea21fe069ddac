"""An Excel workbook: someone's own, or an export of this site."""

from .._bytes.upload import Upload
from .._table import grid
from .._table.records import Source
from ..columns import clean
from ..workbooks import sheets


def recognises(upload: Upload) -> bool:
    return upload.data.startswith(b"PK")  # as every zip file does


def read(upload: Upload) -> Source:
    source, found = Source(), False
    for title, rows in sheets(upload.data):
        if title == "Settings":
            source.settings = [[clean(cell) for cell in row] for row in rows if any(row)]
        elif grid.add_records(rows, source, sheet=title):
            found = True
    if not found:
        raise grid.no_header()
    if source.matches and not source.settings:
        # Only an export lists its teams. Elsewhere such a sheet is standings, or the office's draw.
        source.teams.clear()
    return source
