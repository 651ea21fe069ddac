from collections import Counter
from math import comb, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import tickets
from games.rules.deck import Dice
from games.rules.housie import ball_order

SECRET = bytes(range(32))
secrets = st.binary(min_size=32, max_size=32)


def grid(ticket):
    return tickets.grid(tickets.face(ticket).symbols)


def assert_valid(ticket):
    rows = grid(ticket)
    assert [sum(map(bool, row)) for row in rows] == [5, 5, 5]
    for index, column in enumerate(zip(*rows, strict=True)):
        numbers = list(filter(None, column))
        assert numbers == sorted(set(numbers))
        assert max(1, 10 * index) <= numbers[0] <= numbers[-1] <= 10 * index + 9 + (index == 8)


def assert_even(counts, expected):
    """By chi-square, within five standard deviations."""
    statistic = sum((counts[key] - wanted) ** 2 / wanted for key, wanted in expected.items())
    freedom = len(expected) - 1
    assert counts.keys() <= expected.keys()
    assert statistic < freedom + 5 * sqrt(2 * freedom)


@given(secrets)
def test_every_ticket_is_valid(secret):
    assert_valid(tickets.ticket(Dice(secret, "card:0")))


@given(secrets)
def test_every_strip_is_six_valid_tickets_with_each_number_once(secret):
    strip = tickets.strip(Dice(secret, "card:0"))
    assert len(strip) == 6
    assert sorted(n for ticket in strip for row in ticket for n in row) == list(range(1, 91))
    for ticket in strip:
        assert_valid(ticket)


@pytest.fixture(scope="module")
def sample():
    return [grid(tickets.ticket(Dice(SECRET, f"card:{n}"))) for n in range(30_000)]


def layout(rows):
    return tuple(sum(1 << n for n, cell in enumerate(row) if cell) for row in rows)


def test_layouts_are_as_even_as_counting_them_all_says(sample):
    row_masks = [mask for mask in range(512) if mask.bit_count() == 5]
    every = [(a, b, c) for a in row_masks for b in row_masks for c in row_masks if a | b | c == 511]
    assert len(every) == 735_210
    assert round(sum(bool(a & b & c) for a, b, c in every) / len(every), 3) == 0.805

    drawn = list(map(layout, sample))
    features = [
        lambda rows: rows[0] & rows[1] & rows[2],  # which columns are full
        lambda rows: rows[0] & rows[2],
        *(lambda rows, n=n: rows[n] for n in range(3)),
    ]
    for feature in features:
        shares = Counter(map(feature, every))
        expected = {key: count * len(drawn) / len(every) for key, count in shares.items()}
        assert_even(Counter(map(feature, drawn)), expected)
    # So many draws from 735,210 give about 29,396 different ones, give or take 24.
    assert 29_280 < len(set(drawn)) < 29_510


@pytest.mark.parametrize("column", range(9))
def test_the_numbers_within_a_column_are_even(sample, column):
    for count in (1, 2):
        picks = Counter(
            numbers
            for rows in sample
            if len(numbers := tuple(row[column] for row in rows if row[column])) == count
        )
        ways = comb(len(tickets.COLUMNS[column]), count)
        assert len(picks) == ways
        assert_even(picks, dict.fromkeys(picks, picks.total() / ways))


def test_no_place_in_a_strip_is_special():
    strips = [tickets.strip(Dice(SECRET, f"card:{n}")) for n in range(1500)]
    for number in (1, 45, 90):
        homes = Counter(
            (place, row)
            for strip in strips
            for place, ticket in enumerate(strip)
            for row in range(3)
            if number in ticket[row]
        )
        places = Counter(place for place, _row in homes.elements())
        assert_even(places, dict.fromkeys(range(6), 250))
    full = [
        sum(
            any(all(column) for column in zip(*grid(strip[place]), strict=True)) for strip in strips
        )
        for place in range(6)
    ]
    assert max(full) - min(full) < 90


def test_the_balls_depend_on_the_secret_and_the_log_and_are_even():
    orders = [ball_order(SECRET, str(n)) for n in range(2700)]
    assert all(sorted(order) == list(range(1, 91)) for order in orders)
    assert ball_order(bytes(32), "0") != orders[0]
    for position in (0, 44, 89):
        assert_even(Counter(order[position] for order in orders), dict.fromkeys(range(1, 91), 30))
