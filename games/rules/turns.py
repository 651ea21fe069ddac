"""The order of rounds whose kickoffs do not tell them apart."""

from collections.abc import Hashable, Mapping, Set
from datetime import timedelta
from typing import TypeVar

T = TypeVar("T", bound=Hashable)

# How much later a round counts than one before it with the same kickoff. Times are kept and
# shown to the second, so this changes nothing but the order.
STEP = timedelta(microseconds=1)

SEMI_FINALS, THIRD_PLACE, FINAL = "Semi-finals", "Third place", "Final"
_USUAL_ROUNDS = (
    *(f"Round of {teams}" for teams in (256, 128, 64, 32, 16)),
    *("Quarter-finals", SEMI_FINALS, THIRD_PLACE, FINAL),
)


def usually_before(name: str) -> set[str]:
    """The rounds that come before this one by their names alone."""
    return set(_USUAL_ROUNDS[: _USUAL_ROUNDS.index(name)] if name in _USUAL_ROUNDS else ())


def feeders_first(feeders: Mapping[T, Set[T]]) -> list[T]:
    """The keys in their given order, except that each is moved after the keys that it maps to."""
    left = {each: fed_by - {each} for each, fed_by in feeders.items()}
    order = []
    while left:
        ready = (each for each, fed_by in left.items() if left.keys().isdisjoint(fed_by))
        order.append(next(ready, next(iter(left))))  # if they feed each other, take the first
        del left[order[-1]]
    return order
