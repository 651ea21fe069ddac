"""tests/raffle, played from set-up to `verify` on a site that knows only its app's name."""

import json
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from games.core.models import Game

from ..core.test_record import entry, rechained
from ..factories import OrganiserFactory, UserFactory
from ..servers import Server, command

WITH_RAFFLE = {"DJANGO_SETTINGS_MODULE": "tests.raffle.settings"}


@pytest.fixture
def site(chromium, transactional_db):
    with Server(SWEEPSTAKE_PRIVATE="true", **WITH_RAFFLE) as server:
        yield server
        assert "Traceback" not in server.output


def press(page, *names):
    for name in names:
        page.locator("main").locator("a, button").get_by_text(name, exact=True).first.click()


def verify(record, folder):
    (folder / "record.json").write_text(json.dumps(record))
    done = command("verify", folder / "record.json", data=folder, **WITH_RAFFLE)
    return done.stdout + done.stderr


def test_a_kind_sells_blanks_draws_later_refunds_and_is_verified(site, open_page, tmp_path):
    assert urlopen(f"{site.url}/raffle/").read() == b"About raffles"  # open on a private site
    desk = open_page("/admin/", OrganiserFactory(), width=1000)
    press(desk, "Set up a game", "Set up Raffle")
    desk.get_by_label("The last prize is called").fill("Wooden spoon")
    press(desk, "Preview")
    expect(desk.locator("main")).to_contain_text("First out 70%; Wooden spoon 30%")
    press(desk, "Open the game")
    expect(desk.locator("main")).to_contain_text("The game is open")

    phones = {}
    for player, quantity in enumerate([3, 2], start=1):
        phones[player] = phone = open_page("/", UserFactory())
        expect(phone.get_by_text("What is a raffle?")).to_be_visible()
        press(phone, "Buy tickets")
        phone.locator(".pick").nth(quantity - 1).click()
        press(phone, "Buy and turn them over")
        expect(phone.locator("#live-mine .card", has_text="Blank")).to_have_count(quantity)

    press(desk, "Draw", "Do it")
    expect(phones[1].locator("#live-mine .card", has_text="Blank")).to_have_count(0)
    expect(phones[1].locator("#live-wins")).to_contain_text("Wooden spoon")
    log = Game.objects.get().log
    numbers = log.get(event="draw").data["numbers"]
    deals = [each.data for each in log.filter(event="deal")]
    holder = {numbers[uid]: deal["player"] for deal in deals for _at, uid, _blank in deal["cards"]}
    leader = phones[1].locator("#live-table li").first
    expect(leader).to_have_attribute("data-player", str(holder[1]))

    press(desk, "Scratch")
    desk.get_by_label("Number").fill("2")
    press(desk, "Do it")
    expect(phones[holder[2]].locator("#live-mine")).to_contain_text("Scratched")
    expect(phones[1].locator(".pot")).to_contain_text("£4")

    press(desk, "Settle the game", "Settle the game")
    expect(desk.locator(".stats")).to_contain_text("Pot £4")
    balances = {1: -300, 2: -200}
    for number, amount in {1: 280, 2: 100, 4: 60, 5: 60}.items():  # a prize, a refund, two shares
        balances[holder[number]] += amount
    for player, balance in balances.items():
        amount = f"£{abs(balance) / 100:.2f}".removesuffix(".00")
        told = f"has {amount} for you" if balance > 0 else f"You owe {amount}."
        expect(phones[player].locator("#live-mine")).to_contain_text(told if balance else "square")
    for tab in ("table/", "cards/", "fair/?check", "receipt/", "print/"):
        assert phones[1].goto(f"/games/the-raffle/{tab}").ok

    record = phones[1].request.get("/games/the-raffle/record.json").json()
    assert "all 5 cards follow from it" in verify(record, tmp_path)
    assert entry(record, "settle")["data"].pop("refunds") == [[holder[2], 1]]
    assert "refunds are not those" in verify(rechained(record), tmp_path)
    drawn = entry(record, "draw")["data"]["numbers"]
    drawn.update(zip(list(drawn), [6 - number for number in drawn.values()], strict=True))
    assert "do not follow from the secret" in verify(rechained(record), tmp_path)
