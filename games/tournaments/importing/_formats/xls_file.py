"""An old or password-protected Excel file, recognised only so that we can say what to do."""

from typing import NoReturn

from django.utils.translation import gettext as _

from .._bytes.upload import Upload
from ..problems import BadFile


def recognises(upload: Upload) -> bool:
    return upload.data.startswith(b"\xd0\xcf\x11\xe0")


def read(upload: Upload) -> NoReturn:
    raise BadFile(_("This is an old or password-protected Excel file. Save it as .xlsx or CSV."))
