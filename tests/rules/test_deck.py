import hashlib
import hmac
from collections import Counter
from itertools import count
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.cards import DeckTeam, TeamDeck, default_size
from games.rules.deck import DeckExhausted, Dice, deal, seal

SECRET = bytes(range(32))


def deck_of(group_sizes, cells):
    teams = [
        DeckTeam(f"{group}{n}", f"Team {group}{n}", str(group))
        for group, size in enumerate(group_sizes)
        for n in range(size)
    ]
    return TeamDeck(tuple(teams), cells)


def test_dice_are_words_of_a_keyed_hash():
    block = hmac.digest(SECRET, b"card:7:0", hashlib.sha256)
    dice = Dice(SECRET, "card:7")
    assert dice.below(1 << 32) == int.from_bytes(block[4:8], "big")
    assert dice.below(1 << 32) == int.from_bytes(block[12:16], "big")


def test_dice_do_not_favour_small_numbers_even_with_a_huge_bound():
    dice, bound = Dice(SECRET, "test"), 3 << 61
    low = sum(dice.below(bound) < bound // 3 for _ in range(3000))
    assert 930 < low < 1070  # taking a remainder without rejection would give 1,125


@given(st.lists(st.integers(1, 5), min_size=2, max_size=8), st.data(), st.binary(min_size=32))
def test_a_card_spreads_over_the_groups_as_evenly_as_they_allow(sizes, data, secret):
    deck = deck_of(sizes, data.draw(st.integers(1, sum(sizes) - 1)))
    symbols = deck.draw(Dice(secret, "card:0")).symbols
    taken = Counter(int(code[0]) for code in symbols)
    assert len(set(symbols)) == deck.cells
    for group, size in enumerate(sizes):
        assert taken[group] >= min(size, max(taken.values()) - 1)


def test_every_team_is_equally_likely():
    deck, cards = deck_of([4] * 6, 9), 4000
    seen = Counter(code for n in range(cards) for code in deck.draw(Dice(SECRET, str(n))).symbols)
    share = 9 / 24
    spread = sqrt(cards * share * (1 - share))
    assert all(abs(times - cards * share) < 4 * spread for times in seen.values())


@settings(max_examples=30)
@given(st.lists(st.integers(1, 3), min_size=2, max_size=3), st.data())
def test_the_deck_knows_how_many_different_cards_it_holds(sizes, data):
    deck = deck_of(sizes, data.draw(st.integers(1, sum(sizes) - 1)))
    assert len({deck.draw(Dice(SECRET, str(n))).id for n in range(1200)}) == deck.size


def test_24_teams_make_46656_cards_of_twelve():
    assert deck_of([4] * 6, 12).size == 46_656


def test_a_repeat_is_skipped_and_an_exhausted_deck_sells_nothing():
    deck = deck_of([2, 2], 2)
    batch = deal(deck, SECRET, start=0, quantity=3, dealt=set())
    dealt = {face.id for face in batch.values()}
    assert len(dealt) == 3
    with pytest.raises(DeckExhausted) as short:
        deal(deck, SECRET, start=max(batch) + 1, quantity=2, dealt=dealt)
    assert short.value.left == 1
    last = deal(deck, SECRET, start=max(batch) + 1, quantity=1, dealt=dealt)
    first_new = next(n for n in count() if deck.draw(Dice(SECRET, f"card:{n}")).id not in dealt)
    assert list(last) == [first_new]


def test_the_seal_covers_the_secret_and_the_terms():
    seals = {seal(SECRET, {"price": 2}), seal(SECRET, {"price": 3}), seal(bytes(32), {"price": 2})}
    assert len(seals) == 3


@pytest.mark.parametrize(("teams", "size"), [(48, (4, 3)), (32, (4, 3)), (24, (3, 3)), (2, (1, 1))])
def test_default_sizes(teams, size):
    assert default_size(teams) == size
