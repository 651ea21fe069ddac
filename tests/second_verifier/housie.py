"""Housie: its own entries, its balls and its prizes."""

from . import tickets
from .blocks import Dice, need, whole

LINES = {"top": range(5), "middle": range(5, 10), "bottom": range(10, 15), "corners": (0, 4, 10, 14)}


class Housie:
    def __init__(self, terms, opening, version):
        self.terms = terms
        self.unit = 6 if terms["strips"] else 1
        self.calls = []
        self.claims = []

    def draw(self, dice):
        drawn = tickets.strip(dice) if self.terms["strips"] else [tickets.ticket(dice)]
        return [(tickets.ticket_id(symbols), symbols) for symbols in drawn]

    def apply(self, event, data, cards):
        calls = self.calls
        if event == "claim":
            need(self.terms["by_claim"], "a claim in a game without claims")
            need(any(card.id == data["card"] for card in cards), "a claim for no ticket")
            need(whole(data["after"], len(calls), len(calls)), "a claim out of its place")
            self.claims.append((data["card"], data["after"]))
            return
        need(event in ("call", "correct", "uncall", "remove", "insert"), "an unknown event")
        need(event == "call" or self.terms["real_bag"], "drawn balls were changed")
        call, count = data["call"], len(calls)
        least = {"call": count + 1, "uncall": max(count, 1)}.get(event, 1)
        most = {"call": count + 1, "remove": count - 1}.get(event, count)
        need(whole(call, least, most), "no such call")
        if event in ("correct", "uncall", "remove"):
            del calls[call - 1]
        if event in ("correct", "call", "insert"):
            need(whole(data["ball"], 1, 90) and data["ball"] not in calls, "no such ball in the bag")
            calls.insert(call - 1, data["ball"])
        shift = {"insert": 1, "uncall": -1, "remove": -1}.get(event, 0)
        self.claims = [(card, after + shift * (after >= call)) for card, after in self.claims]

    def check_draw(self, secret, label):
        if not self.terms["real_bag"]:
            balls = Dice(secret, f"balls:{label}").shuffle(range(1, 91))
            need(self.calls == balls[: len(self.calls)], "the balls do not follow from the secret")

    def started(self):
        return bool(self.calls)

    sales_over = started

    def finished(self):
        return len(self.calls) == 90

    def marks(self):
        return {str(ball): call for call, ball in enumerate(self.calls, 1)}

    def provisional(self, cards):
        return False

    def winners(self, cards, always_claiming=None):
        """Each prize won, with its cards. One player may be supposed to claim after every call."""
        marks, won = self.marks(), {}
        keys = {prize["key"] for prize in self.terms["prizes"]} - {"charity"} | {"main"}
        for key in sorted(keys, key=lambda key: key != "main"):
            main = won.get("main", []) if key == "second" else []
            if key == "second" and len({card.player for card in main}) != 1:
                continue
            done = {card: _completed(key, card, marks) for card in cards if card not in main}
            done = {card: call for card, call in done.items() if call}
            if self.terms["by_claim"]:
                house = key in ("main", "second")
                since = 0
                if main:
                    since = self._claimed(main[0], _completed("main", main[0], marks), 89, always_claiming)
                    since = (since or 90) + 1
                claimed = {
                    card: self._claimed(card, max(call, since), 89 if house else 90, always_claiming)
                    for card, call in done.items()
                }
                claimed = {card: after for card, after in claimed.items() if after}
                if claimed or not (house and self.finished()):
                    done = claimed
            if done:
                first = min(done.values())
                won[key] = sorted((card for card in done if done[card] == first), key=lambda c: c.id)
        return won

    def _claimed(self, card, least, most, always_claiming):
        afters = [after for claimed, after in self.claims if claimed == card.id]
        if card.player == always_claiming:
            afters = range(len(self.calls) + 1)
        return min((after for after in afters if least <= after <= most), default=None)


def _completed(key, card, marks):
    """The call on which a ticket completed a prize, or None."""
    calls = sorted(marks.get(card.symbols[index], 99) for index in LINES.get(key, range(15)))
    call = calls[4 if key == "early-five" else -1]
    return call if call <= 90 else None
