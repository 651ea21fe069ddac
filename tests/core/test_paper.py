import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.core import actions
from games.rules.cards import board_id
from sweepstake.admin.pages import admin_url

from ..factories import GameFactory, UserFactory
from ..helpers import play_real, text

pytestmark = pytest.mark.django_db


def cards(*arguments):
    call_command("cards", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_a_player_prints_their_own_and_the_organiser_everyones(phone, desk, player):
    game = GameFactory()
    actions.buy(game=game, user=player, quantity=2)
    actions.buy(game=game, user=UserFactory(), quantity=3)
    play_real(game.knockout.tournament, 36)
    own, everyone = phone.get(f"/games/{game.slug}/print/"), desk.get(admin_url(game, "print"))
    assert (own.text.count('class="qr"'), everyone.text.count('class="qr"')) == (2, 5)
    assert "£2 a card" in text(own)
    assert "data-out" not in everyone.text
    assert f"{str(game.cards.first().uid)[:8]} {player}" in text(everyone)


def test_the_cards_command_writes_one_self_contained_file():
    html = cards("euro-2020", "--count=30", "--price=<£2/board>")
    assert len(set(re.findall(r'data-card="([0-9a-f-]{36})"', html))) == 30
    assert html.count("&lt;£2/board&gt;") == 30
    assert all(url.startswith("data:") for url in re.findall(r'(?:src=|href=|url\()"([^"]*)', html))


def test_as_json_no_card_repeats_even_in_a_small_deck():
    printed = json.loads(
        cards("euro-2020", "--count=240", "--rows=1", "--columns=2", "--format=json")
    )
    assert len({card["id"] for card in printed}) == 240
    assert all(card["id"] == str(board_id(card["teams"])) for card in printed)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--count=0"], "--count must be"),
        (["--rows=0"], "from 1 to 8"),
        (["--rows=8", "--columns=3"], "fewer teams"),
        (["--rows=1", "--columns=1", "--count=25"], "only 24 different cards"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(CommandError, match=message):
        cards("euro-2020", *arguments)
