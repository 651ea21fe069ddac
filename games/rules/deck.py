"""The sealed deck: every card follows from one secret, by steps that anyone can redo."""

import hashlib
import hmac
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple, Protocol
from uuid import UUID

from .chain import canonical

SECRET_BYTES = 32
_WORD_BYTES = 8


class Face(NamedTuple):
    """What is printed on a card: its ID, and its symbols row by row."""

    id: UUID
    symbols: tuple[str, ...]


class Dice:
    """Unbiased numbers from a secret. Each label gives a stream of its own."""

    def __init__(self, secret: bytes, label: str) -> None:
        self._secret, self._label = secret, label
        self._blocks = 0
        self._unread = b""

    def below(self, bound: int) -> int:
        size = _WORD_BYTES * (bound.bit_length() // 64 + 1)
        # Numbers past the last whole multiple of the bound would favour small results.
        fair = (1 << 8 * size) // bound * bound
        while (number := int.from_bytes(self._read(size))) >= fair:
            pass
        return number % bound

    def shuffled(self, items: Iterable[int]) -> list[int]:
        pile = list(items)
        return [pile.pop(self.below(left)) for left in range(len(pile), 0, -1)]

    def _read(self, size: int) -> bytes:
        while len(self._unread) < size:
            message = f"{self._label}:{self._blocks}".encode()
            self._unread += hmac.digest(self._secret, message, "sha256")
            self._blocks += 1
        read, self._unread = self._unread[:size], self._unread[size:]
        return read


class Deck(Protocol):
    @property
    def size(self) -> int:
        """How many different cards there are."""

    def draw(self, dice: Dice) -> Face: ...


class DeckExhausted(Exception):
    def __init__(self, left: int) -> None:
        super().__init__(f"The deck has {left} different cards left")
        self.left = left


def digest(terms: Mapping[str, Any]) -> str:
    """A hash of the terms, logged at the opening. Unlike the seal, it needs no secret to check."""
    return hashlib.sha256(canonical(terms)).hexdigest()


def seal(secret: bytes, terms: Mapping[str, Any]) -> str:
    return hashlib.sha256(secret + canonical(terms)).hexdigest()


def deal(
    deck: Deck, secret: bytes, *, start: int, quantity: int, dealt: Collection[UUID]
) -> dict[int, Face]:
    """The next cards by position, from `start`, skipping any that repeat one already dealt."""
    if (left := deck.size - len(dealt)) < quantity:
        raise DeckExhausted(left)
    seen = set()
    batch: dict[int, Face] = {}
    position = start
    while len(batch) < quantity:
        face = deck.draw(Dice(secret, f"card:{position}"))
        if face.id not in seen and face.id not in dealt:
            seen.add(face.id)
            batch[position] = face
        position += 1
    return batch
