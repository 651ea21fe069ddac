"""The outside number: something that nobody could know when the tickets were frozen."""

import re
from collections.abc import Sequence
from itertools import pairwise

MOST_NUMBERS, MOST_DIGITS = 20, 15


def numbers_in(text: str) -> list[int]:
    """The numbers in a text, sorted so that the order in which they are typed changes no draw."""
    return sorted(map(int, re.findall(r"[0-9]+", text)))


def is_well_formed(numbers: Sequence[object]) -> bool:
    whole = [each for each in numbers if type(each) is int and 0 <= each < 10**MOST_DIGITS]
    in_order = all(one <= other for one, other in pairwise(whole))
    return in_order and 1 <= len(whole) == len(numbers) <= MOST_NUMBERS


def draw_source(freeze_hash: str, numbers: Sequence[int]) -> str:
    """The text that is combined with the secret to make the draw."""
    return f"{freeze_hash}:{','.join(map(str, numbers))}"
