from uuid import uuid4

from hypothesis import given
from hypothesis import strategies as st

from games.rules.money import Payout, divide
from games.rules.scoring import rank_players, rescore, score


def test_odd_pennies_go_to_winners_in_order_of_purchase():
    assert divide(1001, {"main": 100}, {"main": [9, 2, 5]}) == [
        Payout("main", 2, 334),
        Payout("main", 5, 334),
        Payout("main", 9, 333),
    ]


def test_the_main_prize_takes_what_is_left_between_prizes_and_what_nobody_won():
    shares = {"main": 60, "top": 25, "corners": 15}
    assert divide(101, shares, {"main": [1], "top": [2]}) == [
        Payout("main", 1, 76),
        Payout("top", 2, 25),
    ]


players = st.lists(st.integers(1, 20), max_size=7)


@given(st.integers(0, 10**7), st.integers(0, 50), st.integers(0, 49), players, players, players)
def test_what_is_paid_out_equals_the_pot(pot, a, b, main, first, second):
    shares = {"main": 100 - a - b, "a": a, "b": b}
    payouts = divide(pot, shares, {"main": [1, *main], "a": first, "b": second})
    assert sum(payout.amount for payout in payouts) == pot


def test_players_rank_by_their_best_card_and_equals_share_a_rank():
    marks = {"a": 1, "b": 2, "c": 3}
    hands = [(1, "xy"), (2, "bx"), (3, "ab"), (4, "ax"), (1, "bc"), (5, "yz")]
    ranking = rank_players([score(uuid4(), player, card, marks) for player, card in hands])
    assert [(rank, card.player) for rank, card in ranking] == [
        (1, 3),
        (2, 1),
        (3, 4),
        (3, 2),
        (5, 5),
    ]


marks = st.dictionaries(st.sampled_from("abcde"), st.integers(1, 3))


@given(marks, marks)
def test_rescoring_gives_what_scoring_afresh_does(before, after):
    cards = [score(uuid4(), 1, symbols, before) for symbols in ("ab", "cd", "ace")]
    assert rescore(cards, before, after) == [score(*card[:3], after) for card in cards]
