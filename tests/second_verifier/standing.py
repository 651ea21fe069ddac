"""Who is out of a tournament, and at what moment: (kickoff, step, finish)."""

import re

from .groups import Groups
from .steps import steps

FINISHES = ["full_time", "extra_time", "penalties"]
SIDES = ("home", "away")
PLACE = re.compile(r"(\d+)(\D.*)")


class Standing:
    def __init__(self, tournament, version):
        self.tournament = tournament
        matches = tournament["matches"]
        self.step = steps(matches) if version > 1 else {m["number"]: 0 for m in matches}
        self.matches = sorted(matches, key=lambda m: (*self.when(m), m["number"]))
        self.outside = [m for m in self.matches if m["stage"] != "group"]
        self.strikes = dict(tournament["strikes"])
        self.out = {}
        self.waiting = [self.when(m) for m in matches if m["stage"] == "group" and not m.get("score")]
        self._read_line_up()
        self.groups = Groups(tournament, self.line_up)
        self._group_exits()
        self._knockout()
        if not self.fully_named:
            self.waiting += [(kickoff, 0) for kickoff in self.groups.open_ties()]
        self.left = [code for code, _ in tournament["teams"] if code not in self.out]

    def when(self, match):
        return match["kickoff"], self.step[match["number"]]

    def _put_out(self, team, moment):
        self.out[team] = min(moment, self.out.get(team, moment))

    def _read_line_up(self):
        sides = [(m, m.get(side), m.get(f"{side}_slot") or "") for m in self.outside for side in SIDES]
        self.seats = [
            (team, slot)
            for match, team, slot in sides
            if match["round"] == self.outside[0]["round"] or slot == "bye" or PLACE.fullmatch(slot)
        ]
        self.line_up = {
            team: int(place[1]) if (place := PLACE.fullmatch(slot)) else 99
            for team, slot in self.seats
            if team
        }
        self.fully_named = bool(self.seats) and all(team for team, _ in self.seats)

    def _group_exits(self):
        through = self.line_up if self.fully_named else ()
        tested = [team for team in self.groups.group_of if team not in through]
        played = {m["kickoff"] for m in self.matches if m["stage"] == "group" and m.get("score")}
        for kickoff in sorted(played):
            groups = Groups(self.tournament, self.line_up, kickoff)
            for team in tested:
                if team not in self.out and not groups.stays_in(team):
                    self.out[team] = (kickoff, 0, 0)
        if self.fully_named:
            for team in tested:
                self.out.setdefault(team, (self.groups.last[self.groups.group_of[team]], 0, 0))

    def _seat_thirds(self):
        slots = [slot for team, slot in self.seats if not team and "/" in slot]
        thirds = [team for team in self.groups.qualified_thirds() if team not in self.line_up]
        ways = [()]
        for slot in slots:
            fitting = [t for t in thirds if self.groups.group_of[t] in PLACE.fullmatch(slot)[2].split("/")]
            ways = [(*way, team) for way in ways for team in fitting if team not in way]
        seated = zip(slots, zip(*ways, strict=True), strict=False)
        return {slot: teams[0] for slot, teams in seated if len(set(teams)) == 1}

    def _knockout(self):
        given, wins = self._seat_thirds(), []

        def side(match, which):
            slot = match.get(f"{which}_slot") or ""
            place = PLACE.fullmatch(slot)
            return match.get(which) or given.get(slot) or (place and self.groups.placed(place[2], int(place[1])))

        for match in self.outside:
            pair = [side(match, which) for which in SIDES]
            struck = [team for team in pair if self.strikes.get(team, "9") <= match["kickoff"]]
            if match.get("score"):
                finish = 2 if match.get("penalties") else 1 if match.get("extra_time") else 0
                home, away = match[("score", "extra_time", "penalties")[finish]]
                winner, loser = pair if home > away else pair[::-1]
                wins.append((winner, *self.when(match)))
                if loser and match["stage"] == "knockout":
                    self._put_out(loser, (*self.when(match), finish))
            elif struck:
                winner, loser = pair[::-1] if pair[0] in struck else pair
            else:
                self.waiting.append(self.when(match))
                continue
            given |= {f"W{match['number']}": winner, f"L{match['number']}": loser}
        held = {self.when(match) for match in self.matches}
        for team, time in self.strikes.items():
            after = [s + 1 for *won, s in wins if won == [team, time] and (time, s + 1) in held]
            self._put_out(team, (time, max(after, default=0), 0))
