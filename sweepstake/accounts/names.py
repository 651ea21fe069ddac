"""People's names. Nobody vouches for them, so the organiser is shown those that look alike."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Digits, Cyrillic and Greek that pass for Latin letters, and i for l.
_DOUBLES = str.maketrans("01iаеорсухіѕјкмтнвαεορτυνικ", "ollaeopcyxlsjkmthbaeoptyvlk")


def validate_name(name: str) -> None:
    if any(
        unicodedata.category(letter) == "Cc"
        or unicodedata.bidirectional(letter) in _DIRECTION_OVERRIDES
        for letter in name
    ):
        raise ValidationError(_("A name cannot hold hidden control characters."))
    if not skeleton(name):
        raise ValidationError(_("A name needs at least one letter or digit."))


def skeleton(name: str) -> str:
    """What is left of a name without case, accents, spacing or look-alike letters."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, plain)).translate(_DOUBLES).replace("rn", "m")


def shared_skeletons(names: Iterable[str]) -> set[str]:
    return {shape for shape, count in Counter(map(skeleton, names)).items() if count > 1}
