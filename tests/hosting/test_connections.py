"""Slow, broken and oversize requests, sent byte for byte to the real server."""

import re
import select
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest
from django.urls import reverse

from games.tournaments.importing.files import MOST_BYTES
from games.tournaments.models import Upload

from ..factories import GameFactory, OrganiserFactory, UserFactory
from ..servers import Server, cookie_of

KB, MB = 1024, 1024 * 1024
TOKEN = "a" * 32
FORM = "Content-Type: application/x-www-form-urlencoded"
MULTIPART = "Content-Type: multipart/form-data; boundary=edge"
CHUNKED = "Transfer-Encoding: chunked"
FILE = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="cup.csv"\r\n\r\n'
END = b"\r\n--edge--\r\n"


def head(line, *headers, cookie=""):
    signed = [f"Cookie: sweepstake_csrf={TOKEN}; {cookie}", f"X-CSRFToken: {TOKEN}"]
    return "\r\n".join([f"{line} HTTP/1.1", "Host: 127.0.0.1", *signed, *headers, "", ""]).encode()


def post(path, body, kind=FORM, *, length=None, cookie=""):
    length = f"Content-Length: {length or len(body)}"
    return head(f"POST {path}", kind, length, cookie=cookie) + body


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


def send(server, data, *, small_window=False):
    client = socket.socket()
    client.settimeout(15)
    if small_window:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.connect(("127.0.0.1", server.port))
    client.sendall(data)
    return client


def answer(client):
    with HTTPResponse(client) as response:
        response.begin()
        return response.status, response.read().decode()


def ask(server, data):
    with send(server, data) as client:
        return answer(client)


def until_closed(client):
    with client, client.makefile("rb") as file:
        return file.read()


def statuses(client):
    return [int(each) for each in re.findall(rb"HTTP/1.1 (\d+)", until_closed(client))]


def serve(folder, settings):
    with Server(data=folder.mktemp("site"), DJANGO_SETTINGS_MODULE=settings) as server:
        yield server
        assert "Traceback" not in server.output


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    yield from serve(tmp_path_factory, "tests.hosting.cramped_settings")


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    yield from serve(tmp_path_factory, "tests.hosting.impatient_settings")


STALLS = {
    "idle": b"",
    "headers": b"GET / HTTP/1.1\r\nHost: 127.",
    "body": post("/sign-in/", b"username=", length=100),
    "chunked body": head("POST /sign-in/", FORM, CHUNKED) + chunk(b"username="),
    "upload": post("/sign-in/", FILE, MULTIPART, length=MB),
    "pipelined body": head("GET /healthz") + post("/sign-in/", b"username=", length=100),
    # More than the system will take off the server's hands.
    "reader": head("GET /static/vendor/axe-core-4.14.1/axe.min.js") * 12,
}


@pytest.mark.parametrize("stall", STALLS)
def test_everyone_else_is_served_while_forty_stall(site, stall):
    with ExitStack() as stalled:
        for _ in range(40):
            stalled.enter_context(send(site, STALLS[stall], small_window=True))
        for _ in range(20):  # long enough for the readers to back up
            assert ask(site, head("GET /healthz")) == (200, "ok\n")
        assert ask(site, post("/sign-in/", b"username=a"))[0] == 200


def test_every_stall_has_a_deadline(impatient):
    expected = {
        STALLS["idle"]: [],
        STALLS["headers"]: [408],
        STALLS["body"]: [408],
        STALLS["chunked body"]: [408],
        STALLS["pipelined body"]: [200, 408],
        head("GET /healthz") + STALLS["headers"]: [200, 408],
    }
    clients = {sent: send(impatient, sent) for sent in expected}
    assert {sent: statuses(client) for sent, client in clients.items()} == expected


@pytest.mark.parametrize("start", [STALLS["headers"], post("/sign-in/", b"a", length=MB)])
def test_trickling_does_not_put_off_the_deadline(impatient, start):
    with send(impatient, start) as client:
        for _ in range(100):
            if select.select([client], [], [], 0.1)[0]:
                break
            client.sendall(b"a")
        else:
            pytest.fail("The server is still waiting.")
        status, page = answer(client)
    assert status == 408
    assert "waits 1 seconds" in page


OVERSIZE = {
    "address": (lambda: head("GET /" + "a" * 8 * KB), 414, "up to 8 kB"),
    "huge address": (lambda: head("GET /" + "a" * 30 * MB), 414, "up to 8 kB"),
    "header": (lambda: head("GET /", "X-Note: " + "a" * 32 * KB), 431, "32 kB in all"),
    "huge header": (lambda: head("GET /", "X-Note: " + "a" * 30 * MB), 431, "32 kB in all"),
    "many headers": (lambda: head("GET /", *["X-Note: a"] * 101), 431, "up to 100 headers"),
    "form": (lambda: post("/sign-in/", bytes(3 * MB)), 413, "up to 2.5 MB"),
    "upload": (lambda: post("/sign-in/", bytes(40 * MB), MULTIPART), 413, "up to 5 MB"),
    "promised upload": (lambda: post("/", b"", MULTIPART, length=300 * MB), 413, "up to 5 MB"),
    "endless trailer": (
        lambda: head("POST /", CHUNKED) + b"0\r\nX-Note: " + b"a" * MB,
        431,
        "32 kB in all",
    ),
}


@pytest.mark.parametrize("kind", OVERSIZE)
def test_someone_who_sends_too_much_is_told_the_limit(site, kind):
    request, status, words = OVERSIZE[kind]
    got, page = ask(site, request())
    assert got == status
    assert words in page


def test_a_request_just_within_the_limits_is_served_again_and_again(site):
    request = head("GET /healthz?" + "a" * 8000, "X-Note: " + "a" * 23 * KB)
    with send(site, b"") as client:
        for _ in range(20):
            client.sendall(request)
            assert answer(client) == (200, "ok\n")


@pytest.mark.parametrize(
    "sent",
    [
        b"\x16\x03\x01 hello\r\n\r\n",
        head("POST /sign-in/", FORM, CHUNKED) + chunk(b"a=b") + b"nonsense\r\n",
        post("/sign-in/", FILE + b"half a fi", MULTIPART),
        post("/sign-in/", b"a=b", f"{FORM}\r\nConnection: upgrade\r\nUpgrade: h2c"),
        head("POST /sign-in/", CHUNKED, "Connection: upgrade", "Upgrade: h2c") + chunk(b"a=b"),
    ],
    ids=["not HTTP", "bad chunk", "form with no end", "skipped body", "skipped chunks"],
)
def test_a_request_that_cannot_be_read_whole_says_so(site, sent):
    status, page = ask(site, sent)
    assert status == 400
    assert "damaged or incomplete" in page


def test_pipelined_requests_are_answered_in_turn_up_to_the_limit(site):
    pair = head("GET /healthz") + head("GET /nowhere/")
    assert statuses(send(site, pair * 500)) == [200, 404] * 8 + [429]


def test_a_stalled_upload_makes_way_when_memory_runs_short(site):
    upload = post("/sign-in/", FILE + bytes(300 * KB) + END, MULTIPART)
    most_of_one = post("/sign-in/", bytes(900 * KB), MULTIPART, length=MB)
    with send(site, most_of_one) as stalled, send(site, STALLS["body"]) as small:
        for _ in range(20):  # by when the server has read what they sent
            ask(site, head("GET /healthz"))
        for _ in range(5):  # and each gives its room back
            assert ask(site, upload)[0] == 200
        assert answer(stalled)[0] == 503
        small.sendall(b"a" * 91)
        assert answer(small)[0] == 200


@pytest.mark.django_db(transaction=True)
def test_a_purchase_counts_only_when_all_of_it_has_arrived():
    game, cookie = GameFactory(), cookie_of(UserFactory())
    path = f"/games/{game.slug}/buy/"
    chunked = head(f"POST {path}", FORM, CHUNKED, cookie=cookie)
    with Server() as server:
        for cut in (
            post(path, b"quantity=1", length=30, cookie=cookie),
            chunked + chunk(b"quantity=1"),
        ):
            with send(server, cut) as client:
                assert ask(server, head("GET /healthz"))[0] == 200
                client.shutdown(socket.SHUT_WR)
                assert until_closed(client) == b""
        whole = chunked + chunk(b"quant") + chunk(b"ity=3") + chunk(b"")
        assert ask(server, whole)[0] == 302
        assert "Traceback" not in server.output
    assert game.cards.count() == 3


@pytest.mark.django_db(transaction=True)
def test_the_largest_file_is_let_in_and_an_endless_chunked_form_is_not(settings):
    assert settings.MOST_FILE_BYTES == MOST_BYTES
    path, cookie = reverse("admin:tournaments_tournament_import"), cookie_of(OrganiserFactory())
    with Server() as server:
        upload = post(path, FILE + b"a" * MOST_BYTES + END, MULTIPART, cookie=cookie)
        assert ask(server, upload)[0] == 302
        status, page = ask(server, head("POST /", FORM, CHUNKED) + chunk(bytes(MB)) * 20)
    assert len(Upload.objects.get().data) == MOST_BYTES
    assert status == 413
    assert "up to 2.5 MB" in page


def test_a_trailer_is_not_taken_for_a_header(site):
    start = head("POST /sign-in/", FORM, CHUNKED) + chunk(b"a=b")
    assert ask(site, start + b"0\r\nHost: elsewhere.test\r\n\r\n")[0] == 200
