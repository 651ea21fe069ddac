import contextlib
import json
from copy import deepcopy
from datetime import datetime
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core import actions, record
from games.housie.actions import claim
from games.rules import chain
from games.rules.cards import board_id
from games.rules.record import parse
from games.rules.state import Foul
from sweepstake.accounts import actions as accounts
from sweepstake.refusal import ACCEPT_ALL, Refusal

from ..factories import GameFactory, HousieFactory, UserFactory
from ..helpers import call, enter, play_real, prizes, standings, text
from ..servers import command

pytestmark = pytest.mark.django_db


def saved(game):
    return json.loads(record.dump(standings(game).game))


@pytest.fixture
def verify(tmp_path):
    def run(later, earlier=None):
        arguments = []
        for name, content in {"later": later, "earlier": earlier}.items():
            if content is not None:
                data = content if isinstance(content, bytes) else json.dumps(content).encode()
                (tmp_path / name).write_bytes(data)
                arguments += ["--against"] * bool(arguments) + [tmp_path / name]
        try:
            call_command("verify", *arguments, stdout=(out := StringIO()))
        except CommandError as error:
            return str(error)
        return out.getvalue()

    return run


@pytest.fixture
def euro():
    """A settled game, and a copy saved on the way."""
    game = GameFactory(prizes=prizes(main=70, second=20, charity=10), rows=2, columns=2)
    actions.back_to_draft(game=game, by=None)
    actions.open_game(game=game, by=None)
    for quantity in (2, 1, 5, 5, 5):
        actions.buy(game=game, user=UserFactory(), quantity=quantity)
    actions.set_voided(game=game, player=2, voided=True, reason="test", by=None)
    play_real(game.knockout.tournament, 10)
    earlier = saved(game)
    play_real(game.knockout.tournament, 51)
    actions.settle(game=game, by=None)
    return game, saved(game), earlier


def entry(copy, event, index=0):
    return [each for each in copy["log"] if each["event"] == event][index]


def rechained(copy):
    previous = chain.START
    for number, each in enumerate(copy["log"], start=1):
        fields = {
            "at": datetime.fromisoformat(each["at"]),
            "event": each["event"],
            "data": each["data"],
        }
        previous = chain.link(previous, number=number, **fields)
        each.update(number=number, hash=previous)
    return copy


def swap_a_team(copy):
    card = entry(copy, "deal")["data"]["cards"][0]
    names = {code: name for code, name, _group in copy["terms"]["teams"]}
    # Two teams of one group, so that it is nobody else's card.
    groups = {code: group for code, _name, group in copy["terms"]["teams"]}
    card[2][0] = next(c for c in names if c not in card[2] and groups[c] == groups[card[2][1]])
    card[1] = str(board_id(names[code] for code in card[2]))


def swap_deals(copy):
    first, second = (entry(copy, "deal", n)["data"] for n in (2, 3))
    first["cards"], second["cards"] = second["cards"], first["cards"]


def reorder(copy):
    at = copy["log"].index(entry(copy, "deal"))
    copy["log"][at : at + 2] = copy["log"][at + 1], copy["log"][at]


def deal_late(copy):
    last = entry(copy, "deal", -1)
    copy["log"].remove(last)
    copy["log"].insert(-1, last)


CHANGES = {
    "a card": (swap_a_team, "cards of player 1 are not the next in the sealed deck"),
    "a card under its old ID": (
        lambda copy: entry(copy, "deal")["data"]["cards"][0][2].pop(),
        "does not match its ID",
    ),
    "an owner": (
        lambda copy: entry(copy, "deal")["data"].update(player=3),
        "the owner is player 3",
    ),
    "two owners": (swap_deals, "cards of player 3 are not the next"),
    "a result": (
        lambda copy: entry(copy, "result", -1)["data"].update(penalties=[2, 3]),
        "eliminations or calls are not those that the log gives (ENG)",
    ),
    "a payout": (
        lambda copy: entry(copy, "settle")["data"]["payouts"][0].__setitem__(2, 1),
        "payouts are not those",
    ),
    "a winner": (
        lambda copy: entry(copy, "settle")["data"]["cards"]["main"].append("x"),
        "winning cards are not those",
    ),
    "the secret": (
        lambda copy: entry(copy, "settle")["data"].update(secret="00" * 32),
        "secret does not match the seal",
    ),
    "a dropped void": (lambda copy: copy["log"].remove(entry(copy, "void")), "the pot is not"),
    "a dropped deal": (
        lambda copy: copy["log"].remove(entry(copy, "deal")),
        "the owner is player 2",
    ),
    "a reordering": (reorder, "the owner is player 2"),
    "a second close": (
        lambda copy: copy["log"].insert(-1, dict(entry(copy, "close"))),
        "already closed",
    ),
    "a result after settling": (
        lambda copy: copy["log"].append({**entry(copy, "result"), "data": {"number": 51}}),
        "change after the game was last settled",
    ),
    "a late deal": (deal_late, "dealt after sales had closed"),
}


def test_every_change_is_named_with_the_chain_as_it_was_or_recomputed(euro, verify):
    _, settled, earlier = euro
    assert "all 18 cards follow from it" in verify(settled)
    assert "only adds to the earlier copy" in verify(settled, earlier)
    for what, (change, named) in CHANGES.items():
        change(copy := deepcopy(settled))
        assert "hash is wrong" in verify(copy) or "missing or out of order" in verify(copy), what
        assert named in verify(rechained(copy)), what
    settled["terms"]["price"] = 1
    assert "terms are not those that the game opened with" in verify(settled)


def test_what_only_an_earlier_copy_can_tell(euro, verify):
    game, settled, earlier = euro
    harmless = deepcopy(settled)
    entry(harmless, "result")["data"]["score"] = [0, 4]
    assert "FAILED" not in verify(rechained(harmless))
    assert "(result) of the earlier copy has been changed" in verify(harmless, earlier)

    cut_short = deepcopy(settled)
    cut_short["log"].pop()
    assert "not settled" in verify(cut_short)
    assert "(settle) of the earlier copy has been dropped" in verify(cut_short, settled)
    assert "do not start alike" in verify(saved(GameFactory()), earlier)

    user = game.players.first().user
    old = user.name
    accounts.rename(user=user, name="Someone Else", by=user)
    assert f"Player 1 was '{old}' and is now 'Someone Else'" in verify(saved(game), earlier)


def test_a_link_attached_after_cancelling_verifies(verify, player):
    game = GameFactory()
    guest = actions.sell(game=game, name="On Paper", quantity=1, paid=True, by=None).player
    actions.cancel(game=game, by=None)
    actions.attach(game=game, token=guest.guest_token, user=player)
    assert "was cancelled" in verify(saved(game))


def test_a_game_settled_again_verifies(euro, verify):
    game, settled, _ = euro
    enter(game.knockout.tournament, 51, (0, 1), accept=ACCEPT_ALL)
    actions.settle(game=game, by=None)
    assert "only adds" in verify(saved(game), settled)


@pytest.mark.parametrize("by_claim", [False, True])
@pytest.mark.parametrize("strips", [False, True])
def test_housie_verifies_and_a_changed_call_is_named(verify, strips, by_claim):
    game = HousieFactory(strips=strips, by_claim=by_claim, selling="prepaid")
    orders = [actions.buy(game=game, user=UserFactory(), quantity=2) for _ in range(2)]
    actions.fill_order(game=game, order=orders[1].pk, by=None)
    actions.close_sales(game=game, by=None)
    actions.fill_order(game=game, order=orders[0].pk, by=None)
    if by_claim:
        call(game, count=1)
        with pytest.raises(Refusal, match="False claim"):
            claim(game=game, card=standings(game).cards[0].id, by=None)
    while not standings(game).decided:
        call(game, count=1)
        if by_claim and (full := [card for card in standings(game).cards if card.full]):
            claim(game=game, card=full[0].id, by=None)
    actions.settle(game=game, by=None)
    copy = saved(game)
    assert "OK: the secret matches" in verify(copy)
    first, second = (entry(copy, "call", n)["data"] for n in (0, 1))
    first["ball"], second["ball"] = second["ball"], first["ball"]
    assert f"call 1 is {first['ball']}, but the secret gives" in verify(rechained(copy))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not whole, valid JSON"),
        (b'{"format": "sweepstake-record", "version": 1, "log": [', "not whole, valid JSON"),
        (b"\xff\xfe\xfd", "not whole, valid JSON"),
        (b"[" * 100_000, "not whole, valid JSON"),
        (b'{"format": 1, "format": 2}', "same key twice"),
        (b'{"format": "sweepstake-record", "version": 1.0}', "not a whole number"),
        (b"[]", "not a game's record"),
        (b'{"format": "sweepstake-record", "version": 2}', "A newer Sweepstake"),
        (b'{"format": "sweepstake-record", "version": 1}', "its terms cannot be read"),
        (b" " * (50 * 1024 * 1024 + 1), "larger than 50 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_oversized_record_gets_a_clear_error(verify, content, message):
    assert message in verify(content)


def test_no_damage_anywhere_in_a_record_crashes_the_check(euro):
    junk = st.sampled_from([None, "", "x", -1, 0, 10**20, 1.5, [], {}, [[]], True])

    @settings(max_examples=120)
    @given(st.data())
    def damage(data):
        holder = copy = deepcopy(euro[1])
        while True:
            key = data.draw(
                st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
            )
            if not (
                isinstance(holder[key], dict | list)
                and holder[key]
                and data.draw(st.integers(0, 9))
            ):
                break
            holder = holder[key]
        holder[key] = data.draw(junk)
        with contextlib.suppress(LookupError, TypeError, ValueError, AttributeError):
            rechained(copy)
        try:
            assert record.check(parse(json.dumps(copy).encode())).entries
        except Foul as foul:
            assert str(foul).endswith(".")  # noqa: PT017

    damage()


def test_verify_needs_no_database(euro, tmp_path):
    (tmp_path / "record.json").write_text(json.dumps(euro[1]))
    assert command("verify", tmp_path / "record.json", data=tmp_path).returncode == 0
    assert not list(tmp_path.glob("*.sqlite3"))


def test_the_fair_page_checks_the_game_and_a_receipt(euro, client):
    game, *_ = euro
    url = f"/games/{game.slug}/fair/"
    assert "It all checks out" in text(client.get(url, {"check": ""}))
    player = game.players.last()
    found = text(client.get(url, {"receipt": player.purchase.receipt.upper()}))
    assert f"dealt these to player 5, {player}" in found
    assert "No deal in this game’s log" in text(client.get(url, {"receipt": "0" * 64}))
    assert "That is this game’s seal" in text(client.get(url, {"receipt": game.seal}))

    game.log.filter(event="void").update(data={"player": 1})
    actions.set_pay_note(game=game, pay_note="a new revision", by=None)
    assert "The check failed. Entry 9 (void) has been changed" in text(
        client.get(url, {"check": ""})
    )


def forged(copy, *entries, at="2030-01-01T00:00:00Z"):
    copy["log"] += [{"at": at, "event": event, "data": data} for event, data in entries]
    return rechained(copy)


def test_housie_cannot_be_played_on_after_settling(verify):
    game = HousieFactory()
    actions.buy(game=game, user=UserFactory(), quantity=5)
    while not standings(game).decided:
        call(game, count=1)
    actions.settle(game=game, by=None)
    copy = saved(game)
    one_more = "call", {"call": game.housie.calls.count() + 1, "ball": 1}
    assert "play went on after" in verify(forged(copy, one_more))


def test_a_deadline_that_has_passed_cannot_be_lifted(verify):
    copy = saved(GameFactory())
    copy = forged(
        copy, ("deadline", {"deadline": "2029-01-01T00:00:00Z"}), at="2028-01-01T00:00:00Z"
    )
    assert "FAILED" not in verify(copy)
    assert "after sales had closed" in verify(forged(copy, ("deadline", {"deadline": None})))


def test_teams_that_do_not_exist_cannot_be_struck_out(verify):
    strikes = "tournament", {"strikes": [["NOBODY", "2020-01-01T00:00:00Z"]]}
    assert "not in the tournament" in verify(forged(saved(GameFactory()), strikes))


@pytest.mark.parametrize("late_buy_in", [True, False])
def test_no_card_is_dealt_once_one_is_full_or_in_a_game_that_opened_too_late(verify, late_buy_in):
    game = GameFactory(rows=1, columns=1, late_buy_in=late_buy_in, selling="prepaid")
    for name in ("First Buyer", "Second Buyer"):
        actions.sell(game=game, name=name, quantity=1, paid=True, by=None)
    copy = saved(game)
    first, second = (entry(copy, "deal", n) for n in (0, 1))
    strikes = [[first["data"]["cards"][0][2][0], "2020-01-01T00:00:00Z"]]
    if late_buy_in:
        copy["log"].insert(-1, {**second, "event": "tournament", "data": {"strikes": strikes}})
    else:
        entry(copy, "open")["data"]["tournament"]["strikes"] = strikes
    assert "dealt after sales had closed" in verify(rechained(copy))
