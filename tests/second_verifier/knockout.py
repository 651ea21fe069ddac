"""Knockout bingo: its cards, its own entries and its prizes."""

import uuid
from collections import Counter

from .blocks import need, whole
from .standing import FINISHES, Standing

NAMESPACE = uuid.UUID("dedaeff9-2834-51b1-afda-9d8e2ea53d38")
RESULT = ("score", "extra_time", "penalties")


class Knockout:
    unit = 1

    def __init__(self, terms, opening, version):
        self.terms, self.version = terms, version
        self.tournament = dict(opening["tournament"])
        self._take_stock()

    def draw(self, dice):
        card, pool = [], []
        while len(card) < self.terms["rows"] * self.terms["columns"]:
            pool = pool or [team for team in self.terms["teams"] if team not in card]
            taken = pool[dice.below(len(pool))]
            card.append(taken)
            pool = [
                team for team in pool if team != taken and not (taken[2] and team[2] == taken[2])
            ]
        return [[code for code, _, _ in card]]

    def card_id(self, symbols):
        names = {code: name for code, name, _ in self.terms["teams"]}
        return str(uuid.uuid5(NAMESPACE, "\n".join(sorted(names[code] for code in symbols))))

    def apply(self, event, data, cards):
        matches = {match["number"]: match for match in self.tournament["matches"]}
        if event == "match":
            matches[data["number"]] = _fixture(data) | _result(matches.get(data["number"], {}))
        elif event == "match-dropped":
            matches.pop(data["number"], None)
        elif event == "result":
            matches[data["number"]] = _fixture(matches[data["number"]]) | _result(data)
        else:
            need(event == "tournament", "an unknown event")
        self.tournament["matches"] = list(matches.values())
        self.tournament |= data if event == "tournament" else {}
        self._take_stock()

    def _take_stock(self):
        teams, matches = self.tournament["teams"], self.tournament["matches"]
        need(sorted(teams) == sorted(team[::2] for team in self.terms["teams"]), "other teams")
        need(
            self.tournament["tiebreak"] in ("goal-difference", "head-to-head"), "no such tie-break"
        )
        named = {match.get(side) for match in matches for side in ("home", "away")}
        sizes = Counter(group for _, group in teams if group)
        need(len(teams) <= 256 and len(matches) <= 2000, "too large a tournament")
        need(all(sizes[group] <= 8 for code, group in teams if code in named), "too large a group")
        for match in matches:
            match.setdefault("round", "")
            need(match["stage"] in ("group", "knockout", "third-place"), "no such stage")
            need("score" not in match or _is_possible(match), "an impossible result")
        self.standing = Standing(self.tournament, self.version)

    def check_draw(self, secret, label):
        """Nothing but the cards is drawn."""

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
        return {
            team: [time, FINISHES[finish]] for team, (time, _, finish) in self.standing.out.items()
        }

    def moments(self):
        return self.standing.out

    def _progress(self, card):
        """How many of its teams are left, and when it got there."""
        moments = [self.standing.out[team] for team in card.symbols if team in self.standing.out]
        return len(card.symbols) - len(moments), max(moments, default=("", 0, 0))

    def winners(self, cards, always_claiming=None):
        progress = {
            card: self._progress(card) for card in sorted(cards, key=lambda card: card.player)
        }
        ranks = sorted({rank for rank in progress.values() if rank[0] == 0 or self.finished()})
        first, second = (
            [card for card in progress if [progress[card]] == ranks[n : n + 1]] for n in (0, 1)
        )
        won = {"main": first} if first else {}
        offered = any(prize["key"] == "second" for prize in self.terms["prizes"])
        if offered and second and ranks[1][0] == 0 and len({card.player for card in first}) == 1:
            won["second"] = second
        return won

    def provisional(self, cards):
        ranks = [self._progress(won[0]) for won in self.winners(cards).values()]
        last = max(self.standing.out.values(), default=())
        moments = [(last if left else moment)[:2] for left, moment in ranks]
        return any(waiting <= moment for waiting in self.standing.waiting for moment in moments)


def _fixture(match):
    return {key: value for key, value in match.items() if key not in RESULT}


def _result(match):
    return {key: match[key] for key in RESULT if key in match and "score" in match}


def _is_possible(match):
    *level, last = parts = _result(match).values()
    if not all(len(part) == 2 and whole(goals, 0, 999) for part in parts for goals in part):
        return False
    if match["stage"] == "group":
        return not level
    keeps_goals = min(match.get("extra_time", [999])) >= match["score"][0]
    return keeps_goals and last[0] != last[1] and all(home == away for home, away in level)
