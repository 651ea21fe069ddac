import re

from playwright.sync_api import expect

from games.core import actions as core

from ..factories import HousieFactory, OrganiserFactory, UserFactory
from ..helpers import call, hand, standings
from ..housie.test_game import ANN, BOB
from ..servers import Server


def number(page, ball):
    return page.locator("[data-to-mark]").get_by_role("button", name=str(ball), exact=True)


def host_page(open_page, game):
    return open_page(f"/games/{game.slug}/screen/host/", OrganiserFactory(), 1280, 720)


def calls(page):
    return page.locator(".in-order li")


def test_a_whole_game_with_a_host_two_players_and_a_tie_on_one_ball(open_page):
    game = HousieFactory(real_bag=True)
    users = UserFactory.create_batch(2)
    for user, ticket in zip(users, (ANN, BOB), strict=True):
        hand(game, ticket, user=user)
    ann, bob = (open_page(game.get_absolute_url(), user) for user in users)
    host = host_page(open_page, game)
    bob.get_by_label("Mark my numbers for me").check()
    number(ann, 1).click()
    expect(ann.locator(".says")).to_have_text("1 has not been called.")

    for count, ball in enumerate([81, 82, *ANN[:-1]], start=1):
        host.get_by_label("The number from the bag").fill(str(ball))
        host.keyboard.press("Enter")
        expect(calls(host)).to_have_count(count)
        expect(host.get_by_label("The number from the bag")).to_have_value("")
        if ball in ANN:
            number(ann, ball).click()
        if ball == 30:
            expect(ann.locator(".says")).to_have_text("Five!")
            expect(ann.locator(".confetti").first).to_be_attached()

    for phone in (ann, bob):
        expect(phone.locator('[aria-pressed="true"]')).to_have_count(15)
        expect(phone.locator(".win h2")).to_have_text(f"Shared by {users[0]} and {users[1]}")
    ann.once("dialog", lambda question: question.dismiss())
    number(ann, 1).click()
    expect(number(ann, 1)).to_have_attribute("aria-pressed", "true")
    ann.once("dialog", lambda question: question.accept())
    with ann.expect_response(lambda reply: "unmark" in (reply.request.post_data or "")):
        number(ann, 1).click()
    ann.reload()
    expect(ann.locator('[aria-pressed="true"]')).to_have_count(14)

    host.get_by_role("link", name="Settle the game").click()
    host.get_by_role("button", name="Settle the game").click()
    expect(bob.locator(".win .tag")).to_have_text("Settled")


def test_a_ball_that_arrives_in_the_middle_of_a_tap_does_not_eat_it(open_page):
    game, user = HousieFactory(real_bag=True), UserFactory()
    hand(game, ANN, user=user)
    call(game, *ANN[:4])
    phone = open_page(game.get_absolute_url(), user)
    number(phone, 10).hover()
    phone.mouse.down()
    call(game, ANN[4])  # which wins two prizes
    expect(phone.locator(".latest")).to_contain_text("Top line")
    phone.mouse.up()
    expect(number(phone, 10)).to_have_attribute("aria-pressed", "true")


def test_a_claim_from_a_phone_pauses_automatic_calling(open_page):
    game, user = HousieFactory(by_claim=True, strips=True), UserFactory()
    core.buy(game=game, user=user, quantity=1)
    call(game, count=30)  # five each, on average
    ticket = min(standings(game).cards, key=lambda card: len(card.needs))
    phone, host = open_page(game.get_absolute_url(), user), host_page(open_page, game)
    host.get_by_label("Time between balls").select_option("3")
    host.get_by_label("Call by itself").check()
    expect(calls(host).nth(31)).to_be_visible()
    phone.locator(f'[data-to-mark][data-card="{ticket.id}"]').get_by_text("Claim").click()
    says = phone.get_by_text("Your claim is good")
    expect(says).to_be_visible()
    assert says.evaluate("each => each.scrollHeight - each.clientHeight") < 4  # no line is cut off
    expect(host.get_by_label("Call by itself")).not_to_be_checked()


def test_space_calls_a_ball_and_a_restart_at_ball_37_loses_nothing(site, open_page, complaints):
    game = HousieFactory(by_claim=True)
    core.buy(game=game, user=UserFactory(), quantity=1)
    call(game, count=36)
    game.housie.calls.update(at=game.created_at.replace(year=2020))
    host = host_page(open_page, game)
    host.get_by_role("button", name="Next ball").dblclick()
    expect(calls(host)).to_have_count(37)
    before = calls(host).all_inner_texts()
    site.stop()
    with Server(port=site.port):
        host.reload()
        host.keyboard.press("Space")
        expect(calls(host)).to_have_count(38)
        after = calls(host).all_inner_texts()
        host.close()
    assert after[:37] == before
    assert len(set(after)) == 38
    complaints.clear()  # the refused connections


def test_the_family_ticket_and_caller_survive_a_reload(open_page):
    page = open_page("/housie/ticket/")
    page.locator(".squares button").nth(3).click()
    page.reload()
    expect(page.locator(".squares button").nth(3)).to_have_attribute("aria-pressed", "true")
    page.goto("/housie/caller/")
    page.keyboard.press("Space")
    ball = page.locator(".caller .ball").inner_text()
    page.reload()
    expect(page.locator(".board mark")).to_have_text([ball])


def test_paper_has_six_tickets_to_a_page_on_a4_and_letter(open_page):
    page = open_page("/housie/print/?pages=3&strips=on", width=1000)
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) == 3


def test_a_tap_made_offline_survives_a_reload_and_a_changed_token(open_page, complaints):
    game, user = HousieFactory(real_bag=True), UserFactory()
    hand(game, ANN, user=user)
    call(game, 1, 10)
    phone = open_page(game.get_absolute_url(), user)
    phone.route("**/mark/", lambda route: route.abort())
    number(phone, 1).click()
    phone.unroute_all()
    phone.reload()
    phone.context.clear_cookies(name="sweepstake_csrf")
    with phone.expect_response(
        lambda reply: reply.ok and "\n10\r" in (reply.request.post_data or "")
    ):
        number(phone, 10).click()
    expect(open_page(game.get_absolute_url(), user).locator('[aria-pressed="true"]')).to_have_count(
        2
    )
    complaints.clear()  # the lost request, and the refused token


def test_the_host_can_type_on_while_a_number_is_in_flight(open_page):
    game = HousieFactory(real_bag=True)
    hand(game, ANN)
    host, held = host_page(open_page, game), []
    host.route("**/call/", lambda route: held.append(route), times=1)
    host.get_by_label("The number from the bag").press_sequentially("11\n22\n4")
    held[0].continue_()
    expect(calls(host)).to_have_text(["11", "22"])
    host.keyboard.type("5\n")
    expect(calls(host)).to_have_text(["11", "22", "45"])


def test_automatic_marking_ticked_offline_survives_a_reload(open_page, complaints):
    game, user = HousieFactory(real_bag=True), UserFactory()
    hand(game, ANN, user=user)
    call(game, 1, 10)
    phone = open_page(game.get_absolute_url(), user)
    phone.route("**/automatic/", lambda route: route.abort())
    phone.get_by_label("Mark my numbers for me").check()
    phone.reload()
    expect(phone.get_by_label("Mark my numbers for me")).to_be_checked()
    expect(phone.locator('[aria-pressed="true"]')).to_have_count(2)
    with phone.expect_response("**/automatic/"):
        phone.unroute_all()
    other = open_page(game.get_absolute_url(), user)
    expect(other.get_by_label("Mark my numbers for me")).to_be_checked()
    with other.expect_response("**/automatic/"):
        other.get_by_label("Mark my numbers for me").uncheck()
    phone.reload()
    expect(phone.get_by_label("Mark my numbers for me")).not_to_be_checked()
    complaints.clear()  # the lost requests


def test_the_family_caller_says_when_the_bag_is_empty(open_page):
    page = open_page("/housie/caller/")
    page.evaluate("calls => localStorage.setItem('housie-calls', calls.join(' '))", [*range(1, 90)])
    page.reload()
    page.keyboard.press("Space")
    expect(page.get_by_text("The bag is empty")).to_be_visible()
    expect(page.get_by_role("button", name="Next ball")).to_be_hidden()
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Start again").click()
    expect(page.get_by_text("The bag is empty")).to_be_hidden()
