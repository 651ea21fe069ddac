"""Who is out of a tournament, and at what moment: (kickoff, step, finish)."""

import re
from typing import NamedTuple

from .groups import Groups
from .steps import steps

FINISHES = ["full_time", "extra_time", "penalties"]


class Side(NamedTuple):
    address: tuple
    team: str | None
    slot: str
    place: int | None
    groups: list


def sides(match):
    for end in ("home", "away"):
        slot = match.get(f"{end}_slot", "")
        place, groups = (
            (int(slot[0]), slot[1:].split("/")) if re.match("[1-9].", slot) else (None, [])
        )
        yield Side((match["number"], end), match.get(end), slot, place, groups)


class Standing:
    def __init__(self, tournament, version):
        self.matches, self.strikes = tournament["matches"], tournament["strikes"]
        self.turn = steps(self.matches)
        self.step = self.turn if version > 1 else dict.fromkeys(self.turn, 0)
        self.outside = [match for match in self.matches if match["stage"] != "group"]
        self.outside.sort(key=lambda match: (*self.when(match), match["number"]))
        self.line_up = [
            side
            for match in self.outside
            for side in sides(match)
            if match["round"] == self.outside[0]["round"] or side.slot == "bye" or side.place
        ]
        self.named = {side.team: side.place for side in self.line_up if side.team}
        group_count = len({group for _, group in tournament["teams"] if group})
        enough = max(tournament["places"] * group_count + tournament["best_thirds"], 1)
        self.fully_named = len(self.line_up) >= enough and all(side.team for side in self.line_up)
        self.groups = Groups(tournament, self.named, self.fully_named)

        self.out = {team: (kickoff, 0, 0) for team, kickoff in self.groups.exits.items()}
        wins, walkovers = self._play_knockouts()
        self._strike(wins)
        self.left = [code for code, _ in tournament["teams"] if code not in self.out]
        # What can still make a win provisional, each as (kickoff, step).
        self.waiting = [(kickoff, 0) for kickoff in self.groups.open_ties()] + [
            self.when(match)
            for match in self.matches
            if "score" not in match and match not in walkovers
        ]

    def when(self, match):
        return match["kickoff"], self.step[match["number"]]

    def _put_out(self, team, moment):
        self.out[team] = min(moment, self.out.get(team, moment))

    def _from_the_groups(self):
        """The team that the groups give to each unnamed side with a place, by its address."""
        groups = self.groups
        unnamed = [side for side in self.line_up if side.place and not side.team]
        seats = [side for side in unnamed if side.place > groups.places]
        thirds = [team for team in groups.qualified_thirds() if team not in self.named]
        ways = [()]
        for side in seats:
            fitting = [team for team in thirds if groups.group_of[team] in side.groups]
            ways = [(*way, team) for way in ways for team in fitting if team not in way]
        given = {side.address: groups.holder(side.place, side.groups[0]) for side in unnamed}
        for index, side in enumerate(seats):
            options = {way[index] for way in ways} or set(thirds)
            given[side.address] = options.pop() if len(options) == 1 else None
        return given

    def _play_knockouts(self):
        given, wins, walkovers = self._from_the_groups(), [], []
        for match in sorted(
            self.outside, key=lambda m: (m["kickoff"], self.turn[m["number"]], m["number"])
        ):
            pair = [
                side.team or given.get(side.address) or given.get(side.slot)
                for side in sides(match)
            ]
            struck = [
                team for team, time in self.strikes if team in pair and time <= match["kickoff"]
            ]
            if not all(pair) or not (struck or "score" in match):
                continue
            if "score" in match:
                finish = 2 if "penalties" in match else 1 if "extra_time" in match else 0
                home, away = match[("score", "extra_time", "penalties")[finish]]
                winner, loser = pair if home > away else pair[::-1]
                wins.append((winner, *self.when(match)))
                if match["stage"] == "knockout":
                    self._put_out(loser, (*self.when(match), finish))
            else:
                winner, loser = pair if pair[1] in struck else pair[::-1]
                walkovers.append(match)
            given |= {f"W{match['number']}": winner, f"L{match['number']}": loser}
        return wins, walkovers

    def _strike(self, wins):
        held = {self.when(match) for match in self.matches}
        for team, time in self.strikes:
            after = [
                step + 1 for *won, step in wins if won == [team, time] and (time, step + 1) in held
            ]
            self._put_out(team, (time, max(after, default=0), 0))
