"""The flags that a team can have."""

from functools import cache
from pathlib import Path

from babel import Locale
from django.contrib.staticfiles import finders

from .plan import Label

_HOME_NATIONS = {
    "gb-eng": "England",
    "gb-nir": "Northern Ireland",
    "gb-sct": "Scotland",
    "gb-wls": "Wales",
}


@cache
def countries() -> dict[str, str]:
    """The English name for each flag, in order of name."""
    folder = Path(str(finders.find(Label("", "gb").flag_file))).parent
    names = {code.lower(): name for code, name in Locale("en").territories.items()} | _HOME_NATIONS
    found = {file.stem: names[file.stem] for file in folder.glob("*.svg") if file.stem in names}
    return dict(sorted(found.items(), key=lambda pair: pair[1]))
