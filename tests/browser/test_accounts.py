"""Account forms on a slow line, and open pages whose viewer has left."""

import contextlib
import socket
import socketserver
import threading
import time

import pytest
from playwright.sync_api import expect

from games.core import actions as core
from sweepstake.accounts import actions
from sweepstake.accounts.models import Office, User
from sweepstake.admin.pages import admin_url

from ..factories import PASSWORD, GameFactory, HousieFactory, OrganiserFactory, UserFactory

NEW = {"new_password1": "a-new-secret", "new_password2": "a-new-secret"}
DETAILS = {"name": "Ann Lee", "email": "ann@example.com", "password": PASSWORD}


class SlowLine(socketserver.ThreadingTCPServer):
    """A proxy on loopback. It holds back the reply to one POST until the browser sends another."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.url = port, f"http://127.0.0.1:{self.server_address[1]}"
        self.posts, self.clear = 0, threading.Event()
        self.clear.set()

    def double_tap(self, page, button, typed, gap):
        for name, value in typed.items():
            page.fill(f"input[name={name}]", value)
        target = page.get_by_role("button", name=button, exact=True)
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        self.posts = 0
        self.clear.clear()
        with page.expect_event("load"):
            page.mouse.click(box["x"] + 9, box["y"] + 9)
            while not self.posts:
                time.sleep(0.002)
            time.sleep(gap)
            page.mouse.click(box["x"] + 9, box["y"] + 9)
        assert self.posts == 2
        expect(page.get_by_role("alert")).to_have_count(0)


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        line = self.server
        with socket.create_connection(("127.0.0.1", line.port)) as site:
            threading.Thread(target=self._reply, args=[site], daemon=True).start()
            with contextlib.suppress(OSError):
                while data := self.request.recv(65536):
                    site.sendall(data)
                    line.posts += data.startswith(b"POST")
                    if line.posts > 1:
                        line.clear.set()

    def _reply(self, site):
        with contextlib.suppress(OSError):
            while data := site.recv(65536):
                self.server.clear.wait(20)
                self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def line(site):
    with SlowLine(site.port) as slow:
        threading.Thread(target=slow.serve_forever, daemon=True).start()
        yield slow
        slow.shutdown()


@pytest.mark.parametrize("gap", [0, 0.15], ids=["while the first runs", "after it"])
def test_every_account_form_survives_a_double_tap_without_javascript(open_page, line, gap):
    def tap(page, button, typed, signed_in_as, says=None):
        line.double_tap(page, button, typed, gap)
        expect(page.locator(".who")).to_have_text([signed_in_as] if signed_in_as else [])
        if says:
            expect(page.get_by_text(says).first).to_be_visible()

    boss = open_page(
        f"{line.url}/setup/{actions.note_start(address='')}/", java_script_enabled=False
    )
    tap(boss, "Become the organiser", DETAILS | {"email": "boss@example.com"}, "Ann Lee")
    page = open_page(f"{line.url}/join/{Office.get().invite_token}/", java_script_enabled=False)
    tap(page, "Join", DETAILS, "Ann Lee")
    page.goto(f"{line.url}/account/")
    tap(page, "Save my name", {"name": "Ann B Lee"}, "Ann B Lee", "Your name is saved")
    tap(page, "Sign out", {}, None)
    page.goto(f"{line.url}/sign-in/")
    tap(page, "Sign in", {"username": DETAILS["email"], "password": PASSWORD}, "Ann B Lee")
    page.goto(f"{line.url}/account/password/")
    tap(page, "Change password", NEW | {"old_password": PASSWORD}, "Ann B Lee", "is changed")

    boss.goto(line.url + admin_url(User.objects.get(email=DETAILS["email"])))
    tap(boss, "Make a reset link", {}, "Ann Lee")
    path = boss.input_value("#reset-link").partition("/reset/")[2]
    page = open_page(f"{line.url}/reset/{path}", java_script_enabled=False)
    tap(page, "Set my password", dict.fromkeys(NEW, "a-third-secret"), "Ann B Lee", "is set")
    page.go_back()
    expect(page.get_by_text("Your new password is set")).to_be_visible()


def test_a_tab_from_before_signing_in_again_can_sign_out(open_page):
    user = UserFactory()
    stale = open_page("/account/", user)
    other = stale.context.new_page()
    other.goto("/sign-in/")
    other.fill("[name=username]", user.email)
    other.fill("[name=password]", PASSWORD)
    other.get_by_role("button", name="Sign in").click()
    other.wait_for_url("/")
    stale.get_by_role("button", name="Sign out").click()
    expect(stale.get_by_role("link", name="Sign in").first).to_be_visible()


@pytest.fixture
def streams_end(complaints):
    """htmx logs the end of a stream as an error."""
    yield
    complaints[:] = [each for each in complaints if each != "[object Event]"]


@pytest.mark.parametrize("streaming", [True, False])
def test_an_open_page_stops_showing_the_cards_of_someone_whose_password_is_reset(
    streams_end, open_page, streaming
):
    game, user = GameFactory(), UserFactory()
    core.buy(game=game, user=user, quantity=2)
    page = open_page("/", user)
    if not streaming:
        page.route("**/stream/?screen=*", lambda route: route.fulfill(status=204))
    with page.expect_response("**/stream/?screen=*" if streaming else "**/stream/?who"):
        page.goto(game.get_absolute_url())
    expect(page.locator("#live-mine")).to_contain_text("Your cards")
    actions.set_password(user=user, password="a-new-secret")
    expect(page.locator(".who")).to_have_count(0)
    expect(page.locator("#live-mine")).not_to_contain_text("Your cards")


def test_or_the_tickets_of_a_private_link_that_is_erased(streams_end, open_page):
    game = HousieFactory()
    guest = core.sell(game=game, name="On Paper", quantity=1, paid=True, by=None).player
    page = open_page(f"{game.get_absolute_url()}guest/{guest.guest_token}/")
    page.goto(game.get_absolute_url())
    marking = page.get_by_text("Mark my numbers for me")
    expect(marking).to_have_count(1)
    core.erase_guest(game=game, player=guest.number, by=OrganiserFactory())
    expect(marking).to_have_count(0)
