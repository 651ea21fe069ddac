"""The sealed deck: every card follows from one secret, by steps that anyone can redo."""

import hashlib
import hmac
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple, Protocol
from uuid import UUID

from .chain import canonical

SECRET_BYTES = 32
_WORD_BYTES = 8
_WORDS = 1 << (8 * _WORD_BYTES)


class Face(NamedTuple):
    """What is printed on a card: its ID, and its symbols row by row."""

    id: UUID
    symbols: tuple[str, ...]


class Dice:
    """Unbiased numbers from a secret. Each label gives a stream of its own."""

    def __init__(self, secret: bytes, label: str) -> None:
        self._words = self._stream(secret, label)

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of the bound would favour small numbers.
        fair = _WORDS - _WORDS % bound
        return next(word for word in self._words if word < fair) % bound

    @staticmethod
    def _stream(secret: bytes, label: str) -> Iterator[int]:
        for counter in count():
            block = hmac.digest(secret, f"{label}:{counter}".encode(), "sha256")
            for start in range(0, len(block), _WORD_BYTES):
                yield int.from_bytes(block[start : start + _WORD_BYTES], "big")


class Deck(Protocol):
    @property
    def size(self) -> int:
        """How many different cards there are."""

    def draw(self, dice: Dice) -> Face: ...


class DeckExhausted(Exception):
    def __init__(self, left: int) -> None:
        super().__init__(f"The deck has {left} different cards left")
        self.left = left


def seal(secret: bytes, terms: Mapping[str, Any]) -> str:
    return hashlib.sha256(secret + canonical(terms)).hexdigest()


def deal(
    deck: Deck, secret: bytes, *, start: int, quantity: int, dealt: Collection[UUID]
) -> dict[int, Face]:
    """The next cards by position, from `start`, skipping any that repeat one already dealt."""
    if (left := deck.size - len(dealt)) < quantity:
        raise DeckExhausted(left)
    seen = set(dealt)
    batch: dict[int, Face] = {}
    position = start
    while len(batch) < quantity:
        face = deck.draw(Dice(secret, f"card:{position}"))
        if face.id not in seen:
            seen.add(face.id)
            batch[position] = face
        position += 1
    return batch
