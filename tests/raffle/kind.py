from django.urls import reverse

from games.core.history import history
from games.core.kinds import BasePlay, Kind, Nouns, PrizeOffer
from games.rules.money import MAIN_PRIZE

from .rules import RaffleState


class RafflePlay(BasePlay):
    def __init__(self, game):
        opened = game.status != "draft"
        self.state = history(game, with_cards=False).state if opened else RaffleState(game.terms)

    def look(self, card):
        status = f"Number {card.number}" if card.number else "Blank"
        return {"status": "Scratched" if card.scratched else status, "number": card.number}

    def explain(self, award):
        return "It came out of the drum."


class Raffle(Kind):
    key = "raffle"
    name = "Raffle"
    pitch = "Blank tickets, and one draw."
    cheer = "Drawn!"
    state = RaffleState
    prizes = {MAIN_PRIZE: PrizeOffer("First out")}
    urls = "tests.raffle.views"
    draws_after_sales = True

    def set_up_url(self, game=None):
        return reverse("raffle:set-up")

    def terms(self, game):
        return {}

    def nouns(self, terms):
        return Nouns("ticket", "tickets", "ticket", "tickets", "ticket ID")

    def play(self, game):
        return RafflePlay(game)

    def describe(self, game):
        return lambda event, data: {"draw": "Drawn.", "scratch": "A ticket was scratched."}[event]

    def admin_links(self, game):
        return [
            (verb.title(), reverse(f"raffle:{verb}", args=[game.pk]))
            for verb in ("draw", "scratch")
        ]
