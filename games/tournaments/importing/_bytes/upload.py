"""A file's bytes, and the text in them."""

from functools import cached_property
from math import inf

from django.utils.translation import gettext as _

from ..problems import BadFile

MOST_BYTES = 5 * 1024 * 1024
# What editors and spreadsheets save. With "ascii" listed, the library trusts UTF-8 more readily.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BadFile(_("The file is larger than 5 MB. A list of fixtures is far smaller."))


class Upload:
    """What a format is given: `data` for one that is binary, and `text` for one that is not."""

    def __init__(self, data: bytes) -> None:
        check_size(len(data))
        self.data = data

    @cached_property
    def text(self) -> str:
        from charset_normalizer import from_bytes  # here, because it is large and seldom needed

        # The library expects prose, which a table of names and scores is not.
        fitting = from_bytes(
            self.data,
            cp_isolation=_ENCODINGS,
            threshold=inf,  # rule out no encoding because the text looks odd
            language_threshold=inf,  # names are in no one language
            preemptive_behaviour=False,  # "charset=" in a cell says nothing about the file
        )
        # Nothing else is valid UTF-8 by chance, though in a short file it may look as likely.
        found = max(
            fitting,
            key=lambda each: each.encoding == "utf_8" and each.multi_byte_usage > 0,
            default=None,
        )
        if found is None:
            raise BadFile(_("This is not a JSON, CSV or .xlsx file, or it is damaged."))
        return str(found).lstrip("\ufeff")
