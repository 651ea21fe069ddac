"""The groups: who is surely above whom, and who can still go through."""

import itertools
from functools import cache
from math import inf

# For a win, a draw and a loss still to be played: (points, goal difference, goals).
BEST = {1: (3, inf, inf), 0: (1, 0, inf), -1: (0, -1, inf)}
WORST = {1: (3, 1, 1), 0: (1, 0, 0), -1: (0, -inf, 0)}


class Table:
    """A group under one combination. A game is (home, away, score, or else 1, 0 or -1)."""

    def __init__(self, teams, games, tiebreak):
        self.teams, self.games, self.tiebreak = teams, games, tiebreak
        self.best = {team: self.record(team, BEST, teams) for team in teams}
        self.worst = {team: self.record(team, WORST, teams) for team in teams}

    def record(self, team, bound, among):
        total = (0, 0, 0)
        for home, away, outcome in self.games:
            if team in (home, away) and home in among and away in among:
                way = 1 if team == home else -1
                if isinstance(outcome, tuple):
                    ours, theirs = outcome[::way]
                    gained = (3 * (ours > theirs) + (ours == theirs), ours - theirs, ours)
                else:
                    gained = bound[outcome * way]
                total = tuple(a + b for a, b in zip(total, gained, strict=True))
        return total

    def left(self, team):
        return [game for game in self.games if team in game[:2] and not isinstance(game[2], tuple)]

    def compare(self, rival, team):
        """1 if the rival's worst beats the team's best, 0 if they are level, and otherwise -1."""
        if self.worst[rival][0] != self.best[team][0]:
            return 1 if self.worst[rival][0] > self.best[team][0] else -1
        left = self.left(team)
        drawn = len(left) == 1 and left == self.left(rival) and left[0][2] == 0
        ceiling = WORST if drawn else BEST

        def versus(among):
            theirs, ours = self.record(rival, WORST, among), self.record(team, ceiling, among)
            return (theirs > ours) - (theirs < ours)

        tied = [other for other in self.teams if self.best[other][0] == self.best[team][0]]
        if self.tiebreak == "goal-difference":
            return versus(self.teams) or versus(self._level(team, tied, self.teams))
        while not (order := versus(tied)):
            still = self._level(team, tied, tied)
            if still == tied:
                return versus(self.teams)
            tied = still
        return order

    def _level(self, team, candidates, among):
        ours = self.record(team, WORST, among)
        return [other for other in candidates if self.record(other, WORST, among) == ours]


@cache
def tables(teams, games, tiebreak):
    """Every combination for games of (home, away, score or None); None if five or more are left."""
    if sum(score is None for *_, score in games) >= 5:
        return None
    ways = [[(h, a, o) for o in ([score] if score else (1, 0, -1))] for h, a, score in games]
    return [Table(teams, way, tiebreak) for way in itertools.product(*ways)]


class Groups:
    """Every group, from the results up to a kickoff."""

    def __init__(self, tournament, line_up, until="9"):
        self.places, self.best_thirds = tournament["places"], tournament["best_thirds"]
        self.rulings, self.line_up = tournament["rulings"], line_up
        self.group_of = {code: group for code, group in tournament["teams"] if group}
        self.tables, self.finished, self.last = {}, {}, {}
        for group in dict.fromkeys(self.group_of.values()):
            teams = tuple(code for code in self.group_of if self.group_of[code] == group)
            matches = [m for m in tournament["matches"] if m["stage"] == "group" and m["home"] in teams]
            games = tuple(
                (m["home"], m["away"], tuple(m["score"]) if m.get("score") and m["kickoff"] <= until else None)
                for m in matches
            )
            self.tables[group] = tables(teams, games, tournament["tiebreak"])
            self.finished[group] = all(score for *_, score in games)
            self.last[group] = max((m["kickoff"] for m in matches), default="")

    def ruled_above(self, rival, team):
        for ruling in reversed(self.rulings):
            if rival in ruling and team in ruling:
                return ruling.index(rival) < ruling.index(team)
        return self.line_up.get(rival, inf) < self.line_up.get(team, inf)

    def above(self, table, team):
        """How many rivals are surely above the team."""
        count = 0
        for rival in table.teams:
            order = -1 if rival == team else table.compare(rival, team)
            if order == 0 and not table.left(rival) and not table.left(team):
                order = self.ruled_above(rival, team)
            count += order > 0
        return count

    def stays_in(self, team):
        group = self.group_of[team]
        if self.tables[group] is None:
            return True
        thirds = []
        for table in self.tables[group]:
            above = self.above(table, team)
            if above < self.places:
                return True
            if above == self.places:
                thirds.append(table.best[team])
        return bool(thirds) and self.better_thirds(team, max(thirds)) < self.best_thirds

    def better_thirds(self, team, record):
        count = 0
        for group, ways in self.tables.items():
            if group != self.group_of[team] and ways and len(ways[0].teams) > self.places:
                worst = min(sorted(way.worst.values(), reverse=True)[self.places] for way in ways)
                third = self.placed(group, self.places + 1)
                count += worst > record or bool(worst == record and third and self.ruled_above(third, team))
        return count

    def placed(self, group, place):
        """The team alone in that place of a finished group, or None."""
        if not self.finished.get(group):
            return None
        table = self.tables[group][0]
        top = [team for team in table.teams if self.above(table, team) < place]
        there = [team for team in top if self.above(table, team) == place - 1]
        return there[0] if len(top) == place and len(there) == 1 else None

    def qualified_thirds(self):
        if not all(self.finished.values()):
            return []
        thirds = [self.placed(group, self.places + 1) for group in self.tables]
        through = [team for team in thirds if team and self.stays_in(team)]
        return through if len(through) == self.best_thirds else []

    def open_ties(self):
        """The kickoffs of ties that nothing has yet decided."""
        ties, through = [], 0
        for group, ways in self.tables.items():
            if self.finished[group]:
                staying = sum(map(self.stays_in, ways[0].teams))
                through += staying
                if staying > self.places + bool(self.best_thirds):
                    ties.append(self.last[group])
        if all(self.finished.values()) and through > self.places * len(self.tables) + self.best_thirds:
            ties.append(max(self.last.values()))
        return ties
