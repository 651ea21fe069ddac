"""From bytes to records: the encodings, and the list of formats."""

import json
import pkgutil
from types import SimpleNamespace

import pytest

from games.tournaments.importing import _formats, files
from games.tournaments.importing.problems import BadFile

from .test_importing import CLEAN, problems, reading, table

WESTERN = {
    "one accent": ["Curaçao", "Wales"],
    "many accents": ["Ærø ÍF", "Víkingur Ólafsvík", "ÅÄÖ", "São Tomé", "Þór", "Šibenik"],
    "accented capitals": ["ÉÉ", "São Tomé", "Ghana", "Japan"],
    "little but accents": ["ÉÉ", "Östersund"],
    "quotes and dashes": ["Côte d’Ivoire", "“The Reds”", "Bosnia–Herzegovina", "£5 Club"],
    "an encoding's name": ["charset=cp1252", "Türkiye"],
}
OTHERS = {
    "Cyrillic and Greek": ["Україна", "Ελλάδα"],
    "East Asian": ["日本", "대한민국", "浦和レッズ", "中国香港"],
    "right to left": ["مصر", "ישראל"],
    "emoji": ["⚽ FC 🎉", "Łódź"],
}
MARK = "\ufeff"
UNICODE = [
    *((mark, encoding) for mark in ("", MARK) for encoding in ("utf-8", "utf-16-le", "utf-16-be")),
    (MARK, "utf-32-le"),
]
SAVED = [
    pytest.param(names, mark, encoding, id=f"{kind}, {encoding}{', marked' * len(mark)}")
    for kinds, encodings in ((WESTERN | OTHERS, UNICODE), (WESTERN, [("", "cp1252")]))
    for kind, names in kinds.items()
    for mark, encoding in encodings
]


@pytest.mark.parametrize(("names", "mark", "encoding"), SAVED)
def test_names_are_read_as_typed_however_the_file_was_saved(names, mark, encoding):
    heading = ["Date", "Home", "Away", "Result"]
    for plain_rows in (0, 1, 300):
        playing = ["Italy", "Spain"] * plain_rows + names
        pairs = zip(playing[::2], playing[1::2], strict=True)
        rows = [["2030-06-11 17:00", *pair, "2-1"] for pair in pairs]
        objects = [dict(zip(heading, row, strict=True)) for row in rows]
        for text in (table([heading, *rows]), json.dumps(objects, ensure_ascii=False)):
            records = files.read((mark + text).encode(encoding)).matches
            assert [each.get(end) for each in records for end in ("home", "away")] == playing


def test_a_picture_is_not_taken_for_text():
    assert "not a JSON, CSV or .xlsx" in problems(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_of_nothing_but_a_mark_and_blank_lines_is_empty(encoding):
    assert problems("\r\n\r\n".encode(encoding)) == "The file is empty."


def test_every_format_is_listed():
    modules = pkgutil.iter_modules(_formats.__path__, f"{_formats.__name__}.")
    assert {each.__name__ for each in _formats.FORMATS} == {each.name for each in modules}


def test_a_new_format_needs_only_its_reader_and_a_place_in_the_list(monkeypatch):
    backwards = SimpleNamespace(
        recognises=lambda upload: upload.text.endswith("hctaM"),
        read=lambda upload: files.read(upload.text[::-1].encode()),
    )
    with pytest.raises(BadFile):
        reading(CLEAN[::-1])
    monkeypatch.setattr(files, "FORMATS", (backwards, *files.FORMATS))
    assert reading(CLEAN[::-1]) == reading(CLEAN)


def test_the_released_limits_keep_their_names():
    assert (files.MOST_BYTES, files.MOST_UNPACKED_BYTES) == (5 * 2**20, 50 * 2**20)
