"""The rows of an .xlsx file.

It is a zip of XML, and a few kilobytes can unpack to minutes of work for openpyxl. So the work is
estimated first ("weighed"), and a file that is too heavy is refused.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NoReturn
from xml.parsers import expat

from django.utils.translation import gettext as _

from games.rules.facts import MOST_MATCHES

from .problems import BadFile

MOST_UNPACKED_BYTES = 50 * 1024 * 1024  # pictures included
MOST_COLUMNS = 80  # any more are ignored
_MOST_SHEETS = 30  # any more are ignored
_MOST_ROWS = 20_000  # of each sheet, blank ones included; any more are ignored
_MOST_TEXT = 5_000_000  # characters, in all the cells that are read
_MOST_PARTS = 1_000
_MOST_XML_BYTES = 8_000_000
_MOST_ATTRIBUTES = 600_000
_WIDEST_ROW, _LONGEST_FORMAT = 16_384, 255  # as in Excel

# Roughly what each element costs openpyxl, where an empty cell is 1.
_WEIGHTS = {"c": 1, "v": 1, "f": 1, "t": 1, "row": 2, "is": 3, "si": 4}
_OTHER_WEIGHT = 12  # styles, names, merged cells and the like
_MOST_WEIGHT = 300_000

_XML = (".xml", ".rels")
_UNNEEDED = re.compile(
    r"customXml/|xl/(calcChain|chart|comments|drawings|externalLinks|pivot|theme|threadedComments)"
)


def sheets(data: bytes) -> list[tuple[str, list[Sequence[Any]]]]:
    """The title and rows of each visible sheet."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that openpyxl does not know
            shown = [each for each in _open(_repacked(data)) if each.sheet_state == "visible"]
            scales = _Scales()
            return [(sheet.title, list(_rows(sheet, scales))) for sheet in shown[:_MOST_SHEETS]]
    except BadFile:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged file
        raise BadFile(_("This is not an .xlsx workbook, or it is damaged.")) from error


class _Scales:
    """Keeps a running weight of the workbook, and refuses it as soon as a limit is passed."""

    def __init__(self) -> None:
        self._weight = self._attributes = self._width = self._text = 0

    def add_part(self, xml: bytes) -> None:
        self._attributes += xml.count(b"=")  # before parsing, as one huge tag is slow to parse
        _within(self._attributes, _MOST_ATTRIBUTES)
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._add_element
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.Parse(xml, True)

    def _add_element(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        if name in _WEIGHTS:
            self._weight += _WEIGHTS[name]
            self._width = 0 if name == "row" else self._width + (name == "c")
        else:
            # Its attributes may list ranges of cells, each of which becomes an object.
            self._weight += _OTHER_WEIGHT + sum(map(len, attributes.values())) // 3
            _within(len(attributes.get("formatCode", "")), _LONGEST_FORMAT)
        if self._weight > _MOST_WEIGHT or self._width > _WIDEST_ROW:
            raise _too_much()

    def add_row(self, row: Sequence[Any]) -> None:
        """Count the text in each cell, since a long text that is stored once can fill them all."""
        self._text += sum(len(cell) for cell in row if isinstance(cell, str))
        _within(self._text, _MOST_TEXT)


def _repacked(data: bytes) -> io.BytesIO:
    """A new zip of only the parts that were weighed, since a zip can lie about their sizes."""
    _within(data.count(b"PK\x01\x02"), _MOST_PARTS)  # these bytes occur once for each part
    copy, scales = io.BytesIO(), _Scales()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as weighed:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise BadFile(_("The workbook is larger than 50 MB when unpacked."))
        parts = [part for part in archive.infolist() if _is_needed(part.filename)]
        _within(sum(part.file_size for part in parts), _MOST_XML_BYTES)
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("Other methods unpack everything, however little is asked for")
            with archive.open(part) as file:
                xml = file.read(part.file_size)
            scales.add_part(xml)
            weighed.writestr(part.filename, xml)
    return copy


def _is_needed(name: str) -> bool:
    return name.lower().endswith(_XML) and not _UNNEEDED.match(name)


def _open(file: io.BytesIO) -> list[Any]:
    """The sheets, by only those steps of openpyxl's `load_workbook` that reading cells needs."""
    # Imported here, because openpyxl is large and seldom needed.
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet

    reader: Any = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    parts = [link.target for _sheet, link in reader.parser.find_sheets()]
    if len(set(parts)) < len(parts):
        raise ValueError("A part that was weighed once would be read many times")
    reader.read_strings()
    apply_stylesheet(reader.archive, reader.wb)
    reader.read_worksheets()
    return list(reader.wb.worksheets)


def _rows(sheet: Any, scales: _Scales) -> Iterator[Sequence[Any]]:
    sheet.reset_dimensions()  # some programs write wrong ones
    filled = 0
    for row in islice(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), _MOST_ROWS):
        if any(row):
            scales.add_row(row)
            filled += 1
        yield row
        if filled > 2 * MOST_MATCHES:
            return


def _refuse_doctype(*declaration: object) -> NoReturn:
    raise ValueError("A doctype can define text that multiplies itself")


def _within(amount: int, most: int) -> None:
    if amount > most:
        raise _too_much()


def _too_much() -> BadFile:
    return BadFile(
        _(
            "The workbook holds far more cells, text or formatting than 2,000 matches need. "
            "Copy the fixtures into a new workbook, or save them as CSV."
        )
    )
