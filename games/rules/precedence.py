"""Who ranks higher where scores leave teams level.

The teams named in the knockout rounds show it. Failing that, the organiser's ruling does.
"""

from collections.abc import Iterable
from itertools import combinations, permutations

from .facts import Facts
from .tables import Block, with_places


class Precedence:
    def __init__(self, facts: Facts, tables: Iterable[list[Block]]) -> None:
        self._pairs: set[tuple[str, str]] = set()
        for order in facts.rulings:
            for winner, loser in combinations(order, 2):
                self._note(winner, loser)

        named = {side.team: side.slot.place for side in facts.line_up.values() if side.team}
        for table in tables:
            for places, block in with_places(table):
                for one, other in permutations(block, 2):
                    ours, theirs = named.get(one), named.get(other)
                    both_placed = ours and theirs and ours < theirs
                    if both_placed or ours == places[0] or theirs == places[-1]:
                        self._note(one, other)
        if facts.line_up_is_named:
            for left_out in {team for team, _ in facts.entrants} - named.keys():
                for through in named:
                    self._note(through, left_out)

    def beats(self, one: str, other: str) -> bool:
        return (one, other) in self._pairs

    def separate(self, block: Block) -> list[Block]:
        """Break a tied block wherever all of one part are known to beat all of the rest."""
        order = sorted(block, key=lambda team: -sum(self.beats(team, other) for other in block))
        for cut in range(1, len(order)):
            top, rest = tuple(order[:cut]), tuple(order[cut:])
            if all(self.beats(one, other) for one in top for other in rest):
                return [top, *self.separate(rest)]
        return [block]

    def _note(self, winner: str, loser: str) -> None:
        self._pairs.discard((loser, winner))
        self._pairs.add((winner, loser))
