"""Small files that unpack to a great deal of work, and large honest ones."""

import io
import struct
import tracemalloc
import zipfile
from itertools import islice
from unittest import mock

import pytest
from openpyxl import load_workbook

from games.rules.facts import MOST_MATCHES
from games.tournaments.importing import export, files, workbooks
from games.tournaments.importing.problems import BadFile

from ..helpers import cup, shared_file

SHEET, STYLES, BOOK = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml"
STRINGS = "xl/sharedStrings.xml"
TOO_MUCH, DAMAGED = "far more cells, text or formatting", "or it is damaged"


def changed(*changes, method=zipfile.ZIP_DEFLATED):
    """An export, where each change puts some XML into a part, before the given text."""
    with zipfile.ZipFile(io.BytesIO(export.workbook(cup()))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for name, before, xml in changes:
        assert before in parts.setdefault(name, "")
        parts[name] = parts[name].replace(before, xml + before, 1)
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return out.getvalue()


def rows(xml):
    return SHEET, "</sheetData>", xml


HEAVY = {
    "one row of 8 MB": lambda: [rows(f"<row>{'<c/>' * 2_000_000}</row>")],
    "a row wider than Excel's": lambda: [rows(f"<row>{'<c/>' * 17_000}</row>")],
    "many wide rows": lambda: [rows(f"<row>{'<c/>' * 16_000}</row>" * 100)],
    "strings": lambda: [(STRINGS, "", f"<sst>{'<si><t>a</t></si>' * 400_000}</sst>")],
    "one long string": lambda: [(STRINGS, "", f"<sst><si><t>{'a' * 9_000_000}</t></si></sst>")],
    "styles": lambda: [(STYLES, "</cellXfs>", "<xf/>" * 100_000)],
    "a long format": lambda: [(STYLES, "<fonts", f'<numFmt formatCode="{"[" * 9_000}"/>')],
    "ranges": lambda: [(SHEET, "</worksheet>", f'<dataValidation sqref="{"A1 " * 10**6}"/>')],
    "attributes": lambda: [rows("<c {}/>".format(" ".join(f'a{n}=""' for n in range(610_000))))],
    "parts": lambda: [(f"xl/worksheets/s{n}.xml", "", "<worksheet/>") for n in range(1_000)],
}


@pytest.mark.parametrize("kind", HEAVY)
def test_a_heavy_workbook_is_refused_before_openpyxl_sees_it(kind):
    data = changed(*HEAVY[kind]())
    with (
        mock.patch("openpyxl.reader.excel.ExcelReader") as reader,
        pytest.raises(BadFile, match=TOO_MUCH),
    ):
        files.read(data)
    reader.assert_not_called()


def test_one_text_cannot_be_multiplied_by_cells_or_by_a_doctype():
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    strings = f"<si><t>{'a' * 30_000}</t></si>" * 99
    shared = changed(
        (
            "[Content_Types].xml",
            "<Override",
            f'<Override PartName="/xl/s.xml" ContentType="{kind}"/>',
        ),
        ("xl/s.xml", "", f'<sst xmlns="{space}">{strings}</sst>'),
        rows('<row><c t="s"><v>0</v></c></row>' * 1_000),
    )
    with pytest.raises(BadFile, match=TOO_MUCH):
        files.read(shared)
    with pytest.raises(BadFile, match=DAMAGED):
        files.read(changed(("xl/more.xml", "", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>')))


def test_one_sheet_cannot_be_listed_many_times():
    again = '<sheet xmlns:r="{}" name="Again" sheetId="9" r:id="rId1"/>'.format(
        "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    )
    with pytest.raises(BadFile, match=DAMAGED):
        files.read(changed((BOOK, "</sheets>", again * 50)))


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_zip_that_understates_a_size_is_not_unpacked_past_it(method):
    data = bytearray(changed((STYLES, "<fonts", " " * 20_000_000), method=method))
    size_at = data.rindex(STYLES.encode()) - 22  # in the zip's list of parts
    struct.pack_into("<I", data, size_at, 3_000)
    tracemalloc.start()
    try:
        with pytest.raises(BadFile, match=DAMAGED):
            files.read(bytes(data))
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_pictures_charts_and_pivot_tables_weigh_nothing():
    extras = ["xl/media/image1.png", "xl/charts/chart1.xml", "xl/pivotCache/records1.xml"]
    data = changed(*((name, "", "<a/>" * 2_500_000) for name in extras))
    assert len(files.read(data).matches) == 4


def test_an_export_with_long_text_in_every_cell_of_the_most_matches_is_read():
    book = load_workbook(io.BytesIO(export.workbook(cup())))
    for sheet, most in [(book["Matches"], MOST_MATCHES), (book["Teams"], 256)]:
        for number in range(sheet.max_row, most + 1):
            sheet.append([f"{number} {column:>60}" for column in range(sheet.max_column)])
    book.save(saved := io.BytesIO())
    assert len(files.read(saved.getvalue()).matches) == MOST_MATCHES


@pytest.mark.parametrize("name", ["public/fredbet-world-cup-2026.xlsx", "small/sets.xlsx"])
def test_weighing_changes_no_cell_of_a_real_workbook(name):
    book = load_workbook(shared_file(name), read_only=True, data_only=True)
    read = dict(workbooks.sheets(shared_file(name).read_bytes()))
    for sheet in book:
        sheet.reset_dimensions()
        cells = islice(sheet.iter_rows(max_col=80, values_only=True), 1_000)
        assert read[sheet.title][:1_000] == list(cells)
