"""Sharing out the pot."""

from .blocks import need


def payouts(pot, prizes, players):
    """The rows of [prize, player, amount], given the set of players who won each prize."""
    need(sum(prize["share"] for prize in prizes) == 100, "shares that do not add up")
    players = players | {"charity": {0}}
    others = {
        prize["key"]: pot * prize["share"] // 100
        for prize in prizes
        if prize["key"] != "main" and prize["key"] in players
    }
    rows = []
    for key, amount in ({"main": pot - sum(others.values())} | others).items():
        each, over = divmod(amount, len(players[key]))
        rows += [[key, player, each + (n < over)] for n, player in enumerate(sorted(players[key]))]
    return rows
