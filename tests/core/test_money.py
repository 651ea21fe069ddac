import pytest
from django.core.exceptions import ValidationError

from games.core import money


@pytest.mark.parametrize(
    ("typed", "currency", "amount"),
    [
        ("2", "GBP", 200),
        ("2.5", "GBP", 250),
        ("2,50", "EUR", 250),
        (" £2.50 ", "GBP", 250),
        ("2,50 €", "EUR", 250),
        (".5", "GBP", 50),
        ("0", "INR", 0),
        ("300", "JPY", 300),
    ],
)
def test_amounts_as_people_type_them(typed, currency, amount):
    assert money.parse(typed, currency) == amount


@pytest.mark.parametrize("typed", ["", "£", "1,000", "2.5.0", "-2", "1e3", "NaN", "٢", "9" * 30])
def test_anything_doubtful_is_refused(typed):
    with pytest.raises(ValidationError):
        money.parse(typed, "GBP")


@pytest.mark.parametrize(
    ("amount", "currency", "shown"),
    [(200, "GBP", "£2"), (250, "EUR", "€2.50"), (123405, "INR", "₹1,234.05"), (300, "JPY", "¥300")],
)
def test_amounts_follow_their_currency(amount, currency, shown):
    assert money.spell(amount, currency) == shown
