"""The host's screen on a bad connection."""

import pytest
from playwright.sync_api import expect

from ..factories import PASSWORD, HousieFactory, OrganiserFactory
from ..helpers import call, hand, prizes, standings
from ..housie.test_game import ANN, BOB
from ..servers import Server
from .test_housie import calls, host_page


@pytest.fixture
def game(site):
    game = HousieFactory(real_bag=True, prizes=prizes(main=100))
    hand(game, ANN)
    hand(game, BOB)
    return game


@pytest.fixture
def host(open_page, game, complaints):
    yield host_page(open_page, game)
    complaints[:] = [each for each in complaints if not _is_about_the_network(each)]


def _is_about_the_network(complaint):
    return any(sign in complaint for sign in ("Failed to load", "htmx:", "Event"))


def type_in(host, *balls):
    box = host.get_by_label("The number from the bag")
    box.press_sequentially("".join(f"{ball}\n" for ball in balls))


def waiting(host):
    return host.locator("#waiting li")


def warning(host):
    return host.locator("#waiting [role=alert]")


def cut_off(host):
    host.route("**/call/", lambda route: route.abort())


def test_numbers_typed_offline_go_in_order_and_the_rest_are_left_over(game, host):
    call(game, *ANN[:-1])
    expect(calls(host)).to_have_count(14)
    host.context.set_offline(True)
    type_in(host, 81, 82, 7)
    expect(waiting(host)).to_have_text(["81", "82", "7"])
    expect(warning(host)).to_contain_text("not answering")
    host.context.set_offline(False)
    expect(warning(host)).to_contain_text("82? Left over")
    assert standings(game).winners == {"main": [1]}
    host.get_by_role("button", name="Drop what is left").click()
    expect(host.locator("#waiting")).to_be_hidden()


def test_numbers_outlast_a_lost_reply_a_reload_and_a_restart(site, game, host):
    host.route("**/call/", lambda route: (route.fetch(), route.abort()))
    type_in(host, 11, 22)
    expect(calls(host)).to_have_text(["11"])
    host.reload()
    expect(waiting(host)).to_have_text(["11", "22"])
    host.unroute_all(behavior="wait")
    cut_off(host)
    site.stop()
    host.unroute_all()
    type_in(host, 33)
    with Server(port=site.port):
        expect(host.locator("#waiting")).to_be_hidden()
        host.close()
    assert standings(game).state.calls == (11, 22, 33)


def test_numbers_outlast_a_changed_token_and_an_expired_sign_in(host):
    host.context.clear_cookies(name="sweepstake_csrf")
    type_in(host, 11)
    expect(calls(host)).to_have_text(["11"])
    host.context.clear_cookies(name="sweepstake_session")
    type_in(host, 22, 33)
    expect(host.get_by_role("link", name="Sign in again")).to_be_visible()
    host.get_by_label("The start of a ticket’s ID").press_sequentially("ab\n")
    expect(host.locator("#checked")).to_contain_text("sign-in has expired")
    host.reload()
    expect(waiting(host)).to_have_text(["22", "33"])
    host.get_by_role("link", name="Sign in again").click()
    host.locator("[name=username]").fill(OrganiserFactory().email)
    host.locator("[name=password]").press_sequentially(f"{PASSWORD}\n")
    expect(calls(host)).to_have_text(["11", "22", "33"])


def test_a_refused_number_holds_back_the_rest_until_the_host_decides(host):
    type_in(host, 11, 11, 222, 33)
    expect(warning(host)).to_have_text("11? 11 has already been called.")
    type_in(host, 44)
    host.reload()
    expect(warning(host)).to_have_text("11? 11 has already been called.")
    host.get_by_role("button", name="Drop it").dblclick(delay=100)
    expect(warning(host)).to_contain_text("222? Type a number")
    host.once("dialog", lambda question: question.accept("22"))
    host.get_by_role("button", name="Change it").click()
    expect(calls(host)).to_have_text(["11", "22", "33", "44"])


def test_the_host_places_numbers_that_crossed_another_hosts(game, host):
    cut_off(host)
    type_in(host, 11, 22)
    call(game, 33)
    host.unroute_all()
    host.get_by_role("button", name="Before 33").click()
    expect(warning(host)).to_contain_text("22? Another host has called 33")
    host.get_by_role("button", name="After 33").click()
    expect(calls(host)).to_have_text(["11", "33", "22"])


def test_back_after_taking_back_the_last_does_not_take_back_another(game, host):
    call(game, 11, 22)
    expect(calls(host)).to_have_count(2)
    host.get_by_role("link", name="Correct a call").click()
    host.get_by_role("button", name="Correct it").click()
    expect(host.locator("#told")).to_have_text("22 has been taken back.")
    host.go_back()
    host.get_by_role("button", name="Correct it").click()
    expect(calls(host)).to_have_text(["11"])


def test_play_again_works_after_the_token_has_changed(game, host):
    call(game, *ANN)
    host.context.clear_cookies(name="sweepstake_csrf")
    host.get_by_role("button", name="Play again").dblclick()
    expect(host.locator("h1")).to_have_text("Housie 2")
