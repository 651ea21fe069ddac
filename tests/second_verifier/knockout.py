"""Knockout bingo: its cards, its own entries and its prizes."""

import uuid

from .blocks import need
from .standing import FINISHES, Standing

NAMESPACE = uuid.UUID("dedaeff9-2834-51b1-afda-9d8e2ea53d38")
RESULT = ("score", "extra_time", "penalties")


class Knockout:
    unit = 1

    def __init__(self, terms, opening, version):
        self.terms, self.version = terms, version
        self.tournament = dict(opening["tournament"])
        self._standing = None

    def draw(self, dice):
        card, pool = [], []
        while len(card) < self.terms["rows"] * self.terms["columns"]:
            pool = pool or [team for team in self.terms["teams"] if team not in card]
            taken = pool[dice.below(len(pool))]
            card.append(taken)
            pool = [team for team in pool if team != taken and not (taken[2] and team[2] == taken[2])]
        names = "\n".join(sorted(name for _, name, _ in card))
        return [(str(uuid.uuid5(NAMESPACE, names)), [code for code, _, _ in card])]

    def apply(self, event, data, cards):
        self._standing = None
        if event == "tournament":
            self.tournament |= data
            return
        matches = {match["number"]: match for match in self.tournament["matches"]}
        number = data["number"]
        if event == "match":
            matches[number] = data | _result(matches.get(number, {}))
        elif event == "match-dropped":
            del matches[number]
        else:
            need(event == "result", "an unknown event")
            fixture = {key: value for key, value in matches[number].items() if key not in RESULT}
            matches[number] = fixture | (_result(data) if data.get("score") else {})
        self.tournament["matches"] = list(matches.values())

    def check_draw(self, secret, label):
        """Nothing but the cards is drawn."""

    @property
    def standing(self):
        self._standing = self._standing or Standing(self.tournament, self.version)
        return self._standing

    def started(self):
        if self.tournament["strikes"] or any(m.get("score") for m in self.tournament["matches"]):
            return True
        return any(group for _, group in self.tournament["teams"]) and self.standing.fully_named

    def sales_over(self):
        if not self.terms["late_buy_in"]:
            return self.started()
        return any(match.get("score") for match in self.standing.outside) or self.finished()

    def finished(self):
        return len(self.standing.left) <= 1

    def marks(self):
        return {team: [time, FINISHES[finish]] for team, (time, _, finish) in self.standing.out.items()}

    def _progress(self, card):
        """How many of its teams are left, and when it got there."""
        moments = [self.standing.out[team] for team in card.symbols if team in self.standing.out]
        return len(card.symbols) - len(moments), max(moments, default=("", 0, 0))

    def winners(self, cards, always_claiming=None):
        progress = {card: self._progress(card) for card in sorted(cards, key=lambda card: card.player)}
        ranks = sorted({rank for rank in progress.values() if rank[0] == 0 or self.finished()})
        first, second = ([card for card in progress if [progress[card]] == ranks[n : n + 1]] for n in (0, 1))
        won = {"main": first} if first else {}
        offered = any(prize["key"] == "second" for prize in self.terms["prizes"])
        if offered and second and len({card.player for card in first}) == 1:
            won["second"] = second
        return won

    def provisional(self, cards):
        moments = [self._progress(won[0])[1][:2] for won in self.winners(cards).values()]
        return any(waiting <= moment for waiting in self.standing.waiting for moment in moments)


def _result(match):
    return {key: match[key] for key in RESULT if key in match}
