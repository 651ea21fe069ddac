"""Text with commas, semicolons, tabs or bars between its cells."""

import csv
import io

from django.utils.translation import gettext as _

from .._bytes.upload import Upload
from .._table import grid
from .._table.records import Source
from ..problems import BadFile


def recognises(upload: Upload) -> bool:
    return True  # nothing marks a file as CSV


def read(upload: Upload) -> Source:
    if not upload.text.strip():
        raise BadFile(_("The file is empty."))
    for delimiter in ",;\t|":
        lines = io.StringIO(upload.text, newline="")
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        source = Source()
        try:
            if grid.add_records(reader, source):
                return source
        except csv.Error as error:
            words = {"line": reader.line_num, "why": error}
            raise BadFile(_("Line %(line)d cannot be read as CSV: %(why)s.") % words) from error
    raise grid.no_header()
