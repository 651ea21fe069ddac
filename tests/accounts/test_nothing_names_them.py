"""After erasing, a dump of the whole database does not name the person."""

import json
import re
from urllib.parse import unquote_plus

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.test import Client
from django.urls import reverse

from games.core import actions as core
from games.core.actions import ledger
from games.core.models import Game, Prize
from games.tournaments import actions as tournaments
from games.tournaments.plan import Label
from sweepstake.accounts import actions as accounts
from sweepstake.admin import _stamps
from sweepstake.admin.models import Outcome
from sweepstake.admin.pages import admin_url
from sweepstake.events import happened
from sweepstake.refusal import ACCEPT_ALL

from ..conftest import client_of
from ..factories import (
    PASSWORD,
    GameFactory,
    HousieFactory,
    OrganiserFactory,
    TournamentFactory,
    UserFactory,
)
from ..forms.hands import form_of, tab
from ..helpers import cup, day, text

pytestmark = pytest.mark.django_db

# Short enough to turn up in a random token, so a match must be a word of its own.
BEN = r"(?i)(?<![\w-])(ben|benny|okafor|adébáyò)(?![\w-])|bo77@"


def dump():
    """Every value of every table, with whatever is encoded or signed spelled out."""
    lines = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            lines += [f"{table}: {each}" for row in cursor.fetchall() for each in strings(row)]
    return lines


def strings(value):
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings(each)
    elif isinstance(value, str):
        yield unquote_plus(value)
        if value.startswith(("{", '["', "[[")):
            yield from strings(json.loads(value))
        elif re.fullmatch(r"[\w.-]+:\w+:[\w-]{43}", value):
            yield from strings(_stamps._read(value) or SessionStore().decode(value))


def naming(pattern=BEN):
    return [line for line in dump() if re.search(pattern, line)]


def tables(lines):
    return {line.partition(":")[0] for line in lines}


def void(game, player, reason):
    core.set_voided(game=game, player=player, voided=True, reason=reason, by=None)


def sell(game, **to):
    sale = core.sell(game=game, quantity=1, paid=False, by=None, accept=ACCEPT_ALL, **to)
    return sale.player


def history(subject):
    return [str(each) for each in subject.audit.all()]


@pytest.fixture
def ben(db):
    return UserFactory(name="Ben Okafor", email="bo77@example.com")


@pytest.fixture
def game(db):
    return GameFactory(tournament=TournamentFactory(plan=cup()), rows=1, columns=2)


def write_about_him(game):
    """He is player 1."""
    sell(game, name="Cat")
    void(game, 1, "Ben has left")
    void(game, 2, "bought by OKAFOR, as a benefit")
    core.set_pay_note(game=game, pay_note="Pay ben okafor, who is from Benin.", by=None)
    ledger.audit(game, None, "A script thanks Ben.")
    tournament = game.knockout.tournament
    tournaments.strike_out(tournament=tournament, teams=["A"], at=day(-1), reason="Ben", by=None)

    colleague = client_of(OrganiserFactory())
    note = tab(colleague, admin_url(game, "pay_note"))
    stale = tab(colleague, admin_url(game, "move", 1))
    for form, typed in [(note, {"pay_note": "Okafor has the tin"}), (stale, {})]:
        Client().post(*form.request(**typed))  # signed out, so it waits
    Client().post(reverse("accounts:sign-in"), {"username": "ben@wrong.example", "password": "x"})


def check_what_is_left(game):
    assert naming() == []
    game.refresh_from_db()
    assert game.pay_note == "Pay [erased], who is from Benin."
    assert {
        "Voided player 1: [erased] has left",
        "Voided player 2: bought by [erased], as a benefit",
        "A script thanks [erased].",
    } < set(history(game))
    assert history(game.knockout.tournament)[0].endswith(" ([erased]).")


def test_an_account(desk, ben, game):
    core.buy(game=game, user=ben, quantity=1)
    write_about_him(game)
    for name in ("Benny Adébáyò", "Ben Okafor"):
        accounts.rename(user=ben, name=name, by=ben)
    ledger.audit(game, None, "ADÉBÁYÒ is BO77@example.com")
    colleague = client_of(OrganiserFactory())
    colleague.post(*tab(colleague, admin_url(ben)).request())  # "Saved Ben Okafor." is not read yet
    Client().post(reverse("accounts:account"), {"name": "Ben O", "account": ben.email})
    phone = Client()
    phone.session.save()
    phone.post(reverse("accounts:sign-in"), {"username": ben.email, "password": PASSWORD})
    assert tables(naming()) == {
        *("accounts_user", "accounts_accountaudit", "axes_accessattempt", "django_session"),
        *("core_game", "core_gameaudit", "tournaments_tournamentaudit", "organiser_forms_outcome"),
    }
    log = list(game.log.values())

    assert "are erased" in text(tab(desk, admin_url(ben, "erase")).press())
    check_what_is_left(game)
    assert "Saved [erased]." in text(colleague.get("/admin/"))
    assert not re.search(BEN, text(desk.get(admin_url(game))))
    assert list(game.log.values()) == log


def test_a_desk_buyer(desk, game):
    sell(game, name="Ben Okafor")
    write_about_him(game)
    assert "is erased" in text(tab(desk, admin_url(game, "erase", 1)).press())
    check_what_is_left(game)


def test_a_desk_buyer_whose_sale_was_moved(game):
    sell(game, name="Benny Adébáyò")
    void(game, 1, "Benny changed his mind")
    core.move(game=game, player=1, name="Ben Okafor", by=None)
    for _ in range(2):
        core.erase_guest(game=game, player=1, by=None)
    assert naming() == []
    assert game.players.get().name == "Former colleague"


def test_a_desk_buyer_who_attached_his_cards(organiser, ben, game):
    guest = sell(game, name="Benny")
    void(game, 1, "Benny changed his mind")
    core.attach(game=game, token=guest.guest_token, user=ben)
    accounts.erase(user=ben, by=organiser)
    assert naming() == []


@pytest.mark.parametrize("by_account", [True, False])
def test_someone_whose_sale_went_to_another(organiser, ben, player, game, by_account):
    sell(game, **({"user": ben} if by_account else {"name": "Ben Okafor"}))
    void(game, 1, "Ben did not want it")
    core.move(game=game, player=1, user=player, by=None)
    accounts.erase(user=ben, by=organiser)
    assert naming() == []


def test_rows_that_the_first_release_wrote(organiser, game):
    may = UserFactory(name="May Jordan")
    for each in (game, other := HousieFactory()):
        core.buy(game=each, user=may, quantity=1)
    may.audit.create(text="Changed name from “Benny Okafor” to “May Jordan”.")
    strike = (
        "Put out Jordan at Sat 3 May, 18:00 BST ({0} (our) call). Cleared as a consequence: {1}"
    )
    cleared = "the result Jordan 1–0 Chad (Final)."
    untouched = ["Set the deadline to Sat 3 May, 18:00 BST.", "Saved Jordan 1–0 Chad."]
    old = [strike.format("Okafor", cleared), *untouched, "Voided player 1: MAY has left"]
    for line in [*old, "Gave Benny a receipt"]:
        game.audit.create(text=line)
    tournament = game.knockout.tournament
    for line in (strike.format("Okafor", cleared), "Final: Jordan v Chad."):
        tournament.audit.create(text=line)
    # Her name at the desk was not kept, so nothing in this reason is safe.
    other.audit.create(text="Voided player 1: Ben asked")
    other.audit.create(text="Attached player 1 to their account.")

    accounts.erase(user=may, by=organiser)
    assert naming() == []
    struck = strike.format("[erased]", cleared)
    assert history(game)[4::-1] == [
        *(struck, *untouched),
        *("Voided player 1: [erased] has left", "Gave [erased] a receipt"),
    ]
    assert history(tournament)[:2] == ["Final: Jordan v Chad.", struck]


def test_namesakes_keep_their_names(ben, game):
    organiser = OrganiserFactory(name="Ben Smith", email="ben@example.com")
    for user in (ben, organiser):
        core.buy(game=game, user=user, quantity=1)
    sell(game, name="Ben Okafor")
    for number, reason in enumerate(["Ben Okafor, says Ben Smith", "Ben asked", "Ben Okafor"], 1):
        void(game, number, reason)
    core.set_pay_note(game=game, pay_note="Pay Ben: ben@example.com", by=None)
    Client().post(reverse("accounts:sign-in"), {"username": organiser.email, "password": "x"})

    accounts.erase(user=ben, by=organiser)
    assert history(game)[1:4] == [
        "Voided player 3: Ben Okafor",
        "Voided player 2: Ben asked",
        "Voided player 1: [erased], says Ben Smith",
    ]
    assert Game.objects.get().pay_note == "Pay Ben: ben@example.com"
    assert [each.name for each in game.players.all()][1:] == ["Ben Smith", "Ben Okafor"]
    assert AccessAttempt.objects.get().failures_since_start == 1


def test_what_is_sealed_or_shared_stays(organiser, ben):
    tournament = TournamentFactory(plan=cup())
    tournaments.relabel(tournament=tournament, team="A", label=Label("Big Ben"), by=None)
    prizes = [Prize(words="Lunch with Ben")]
    game = GameFactory(tournament=tournament, rows=1, columns=2, price=0, prizes=prizes)
    before = game.terms, game.seal, history(tournament)
    accounts.erase(user=ben, by=organiser)
    game.refresh_from_db()
    assert (game.terms, game.seal, history(tournament)) == before


def test_a_full_payment_note_loses_nothing_else(organiser, ben):
    game = HousieFactory(pay_note="Ben: " + "1" * 295)
    accounts.erase(user=ben, by=organiser)
    stored = Game.objects.get()
    assert stored.pay_note == "…: " + "1" * 295
    assert stored.revision > game.revision


def test_the_erasers_own_session_forgets_too_and_its_form_can_still_be_sent(desk, ben, game):
    core.buy(game=game, user=ben, quantity=1)
    erase = tab(desk, admin_url(ben, "erase"))
    unsent = tab(desk, admin_url(game, "void", 1)).request(reason="Ben has left")
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = desk.cookies
    strict.post(unsent[0], unsent[1] | {"csrfmiddlewaretoken": "outdated"})
    desk.post(*tab(desk, admin_url(ben)).request())
    assert "django_session" in tables(naming())

    desk.post(*erase.request())
    assert naming() == []
    form_of(desk.get(reverse("admin:unsent"))).press()
    assert history(game)[0] == "Voided player 1: [erased] has left"


def test_a_search_for_them_is_not_remembered(organiser, ben):
    Outcome.objects.create(page="1", by=organiser, messages=[], location="/x/?q=Ben+Okafor&page=2")
    accounts.erase(user=ben, by=organiser)
    assert Outcome.objects.get().location == "/x/?page=2"


def test_no_listener_hears_the_name_as_it_goes(organiser, ben):
    heard = []
    happened.connect(listen := lambda event, **kwargs: heard.append(str(event.data())))
    accounts.erase(user=ben, by=organiser)
    happened.disconnect(listen)
    assert heard
    assert "Ben" not in str(heard)


def test_their_own_sessions_go(organiser, ben):
    session = client_of(ben).session
    session["company_id"] = "bo77@example.com"
    session.save()
    colleague = client_of(organiser)
    accounts.erase(user=ben, by=organiser)
    assert naming() == []
    assert colleague.get("/admin/").status_code == 200


def test_failed_sign_ins_to_another_account_still_count(organiser, ben):
    typed = {"username": organiser.email, "password": "x"}
    Client().post(reverse("accounts:sign-in") + "?next=/games/?q=Okafor", typed)
    assert "axes_accessattempt" in tables(naming())
    accounts.erase(user=ben, by=organiser)
    assert naming() == []
    assert AccessAttempt.objects.get().failures_since_start == 1
