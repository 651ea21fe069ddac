from typing import NamedTuple
from uuid import UUID

from games.rules.deck import Dice, Face
from games.rules.money import MAIN_PRIZE
from games.rules.scoring import Award
from games.rules.state import BaseState, Foul

BOOBY = "booby"


class Ticket(NamedTuple):
    id: UUID
    player: int
    number: int | None
    scratched: bool


def draw(secret, source, tickets):
    """Each ticket's number, by its ID."""
    numbers = Dice(secret, f"draw:{source}").shuffled(range(1, len(tickets) + 1))
    return dict(zip(sorted(tickets), numbers, strict=True))


class RaffleState(BaseState):
    def __init__(self, terms, numbers=None, scratched=frozenset()):
        super().__init__(terms)
        self.numbers, self.scratched = numbers or {}, scratched
        self.started = bool(numbers)

    @classmethod
    def opening(cls, terms, data):
        return cls(terms)

    def after(self, event, data):
        if event == "draw" and not self.numbers:
            return RaffleState(self.terms, data["numbers"])
        if event == "scratch" and data["ticket"] in self.numbers:
            return RaffleState(self.terms, self.numbers, self.scratched | {data["ticket"]})
        raise Foul(f"a raffle allows no such {event} here")

    def written_marks(self):
        return {"numbers": self.numbers, "scratched": sorted(self.scratched)}

    @staticmethod
    def deal(terms, secret, *, start, quantity, dealt):
        return {
            position: Face(UUID(int=Dice(secret, f"card:{position}").below(2**128)), ())
            for position in range(start, start + quantity)
        }

    def holding(self, card, player, symbols):
        return Ticket(card, player, self.numbers.get(str(card)), str(card) in self.scratched)

    def standing(self, card):
        return card.scratched, card.number or 0

    def awards(self, cards):
        drawn = sorted((c for c in cards if c.number and not c.scratched), key=self.standing)
        prizes = {MAIN_PRIZE: drawn[:1], BOOBY: drawn[-2:]}
        return [Award(key, tuple(won), at=None) for key, won in prizes.items() if won]

    def sharers(self, award):
        return [card.player for card in award.cards]

    def refunds(self, cards):
        players = [card.player for card in cards if card.scratched]
        return {player: players.count(player) for player in players}

    def check_entry(self, event, data, dealt, in_play):
        if event == "draw" and set(data["numbers"]) != {str(card.id) for card in in_play()}:
            raise Foul("the draw is not of the tickets in play")

    def check_draw(self, secret, sales_hash):
        if self.numbers != draw(secret, sales_hash, list(self.numbers)):
            raise Foul("the numbers do not follow from the secret")
