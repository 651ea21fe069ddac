"""Amounts as people read and type them. Inside, they are always whole minor units."""

import re
from decimal import Decimal
from functools import cache

from babel import numbers
from babel.core import get_global
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

_LOCALE = "en_GB"
_COMMON = ("GBP", "EUR", "USD", "INR")
_DEAREST = 10**8


def digits_today(currency: str) -> int:
    """For a new price. A stored one keeps the digits that it was stored with."""
    return numbers.get_currency_precision(currency)


def spell(amount: int, currency: str, digits: int | None = None) -> str:
    """£2, £2.50 or ¥300."""
    places = _places(currency, digits)
    symbol = numbers.get_currency_symbol(currency, "en")
    gap = "\N{NO-BREAK SPACE}" if symbol[-1].isalpha() else ""
    shown = places if amount % 10**places else 0
    return f"{symbol}{gap}{Decimal(amount).scaleb(-places):,.{shown}f}"


def plain(amount: int, currency: str, digits: int | None = None) -> str:
    """2.50, for a form or a spreadsheet."""
    return f"{Decimal(amount).scaleb(-_places(currency, digits)):f}"


def parse(text: str, currency: str, digits: int | None = None) -> int:
    """Reads 2, 2.50 and 2,50. It refuses 1,000 rather than guess what the comma means."""
    places = _places(currency, digits)
    symbol = numbers.get_currency_symbol(currency, "en")
    bare = text.strip().removeprefix(symbol).removesuffix(symbol).strip()
    found = re.fullmatch(r"([0-9]{0,9})(?:[.,]([0-9]+))?", bare)
    if not bare or not found or len(found[2] or "") > places:
        example = _("2 or 2.50") if places else "200"
        raise ValidationError(_("Type an amount such as %s, with no thousands mark.") % example)
    amount = int(found[1] + (found[2] or "").ljust(places, "0"))
    if amount > _DEAREST:
        raise ValidationError(_("That is more than the site can take for one card."))
    return amount


@cache
def currencies() -> dict[str, str]:
    """Those in use today, the commonest first."""
    in_use = {
        code
        for history in get_global("territory_currencies").values()
        for code, _start, end, is_tender in history
        if is_tender and not end
    }
    names = {code: numbers.get_currency_name(code, locale=_LOCALE) for code in in_use}
    order = [*_COMMON, *sorted(in_use - set(_COMMON), key=names.__getitem__)]
    return {code: f"{names[code]} ({numbers.get_currency_symbol(code, 'en')})" for code in order}


def _places(currency: str, digits: int | None) -> int:
    return digits_today(currency) if digits is None else digits
