import re
import socket
from urllib.request import urlopen

import pytest

from games.core.models import Game
from sweepstake.hosting import demo, server

from ..helpers import standings, text
from ..servers import Server, command


def fetch(url):
    with urlopen(url, timeout=20) as response:
        return response.read().decode()


def test_serve_needs_nothing_but_an_empty_folder(tmp_path):
    with Server(data=tmp_path / "new") as site:
        link = re.search(r"http://\S+/setup/\S+", site.output)[0]
        assert "Become the organiser" in fetch(link)
        assert fetch(f"{site.url}/healthz") == "ok\n"
        assert "--gold" in fetch(f"{site.url}/static/css/base.css")


def test_listening_everywhere_gives_the_address_for_colleagues(monkeypatch):
    monkeypatch.setattr(server, "office_addresses", lambda: ["192.0.2.7"])
    assert server.addresses("0.0.0.0", 80) == ("http://127.0.0.1:80", "http://192.0.2.7:80")
    assert server.addresses("127.0.0.1", 80) == ("http://127.0.0.1:80", "")


def test_a_port_in_use_gets_one_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = command("serve", "--port", taken.getsockname()[1], data=tmp_path)
    assert done.returncode == 1
    assert re.fullmatch(r".*Cannot serve on .* Try another --port or --host.\n", done.stderr)


def test_help_lists_the_sites_own_commands(tmp_path):
    listed = re.findall(r"^  (\w+) +\w", command("--help", data=tmp_path).stdout, re.MULTILINE)
    assert {"serve", "backup", "import_tournament", "verify"} <= set(listed)
    assert "createsuperuser" not in listed


def test_backing_up_a_site_that_nobody_has_used_warns_of_it(tmp_path):
    done = command("backup", tmp_path / "site.zip", data=tmp_path / "mistyped")
    assert done.returncode == 0
    assert "That site is empty" in done.stderr


def test_a_misspelt_setting_is_refused(tmp_path):
    done = command("eliminations", "euro-2020", data=tmp_path, SWEEPSTAKE_DEBGU="1")
    assert done.returncode == 1
    assert done.stderr.startswith("SWEEPSTAKE_DEBGU is not a setting")


def test_the_demo_never_touches_real_data(tmp_path):
    real, scratch = tmp_path / "real", tmp_path / "scratch"
    scratch.mkdir()
    with Server("demo", data=real, TMPDIR=str(scratch)) as site:
        assert demo.ORGANISER in site.output
        assert "Play the next real result" in fetch(f"{site.url}/games/euro-2020/")
    assert not real.exists()
    assert not list(scratch.iterdir())


@pytest.mark.django_db
def test_the_demo_plays_euro_2020_to_its_end(client, settings):
    demo.build()
    assert client.post("/demo/euro-2020/next/").status_code == 404
    settings.DEMO = True
    games = {game.slug: game for game in Game.objects.all()}
    assert games["world-cup-2022"].status == "settled"
    assert games["world-cup-2026"].on_sale
    assert games["housie"].cards.exists()
    assert games["euro-2020"].players.count() == 40
    replies = [
        text(client.post("/demo/euro-2020/next/", HTTP_HX_REQUEST="true")) for _ in range(24)
    ]
    assert "Out: England." in replies[-2]
    assert "tournament is over" in replies[-1]
    assert not standings(games["euro-2020"]).why_not_settle
