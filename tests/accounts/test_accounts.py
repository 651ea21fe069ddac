import pytest
from django.test import Client

from sweepstake.accounts import actions
from sweepstake.accounts.models import Office, User
from sweepstake.admin.pages import admin_url

from ..factories import PASSWORD, UserFactory
from ..helpers import text

pytestmark = pytest.mark.django_db

DETAILS = {"name": "New Colleague", "email": "New@Example.com", "password": PASSWORD}


def join(token=None, query="", **details):
    url = f"/join/{token or Office.get().invite_token}/{query}"
    return Client().post(url, DETAILS | details, follow=True)


def sign_in(email, password=PASSWORD, **extra):
    return Client().post("/sign-in/", {"username": email, "password": password}, **extra)


def test_the_set_up_link_is_replaced_at_each_start_works_once_and_then_is_gone(client):
    old, new = (actions.note_start(address="") for _ in range(2))
    assert "out of date" in text(client.post(f"/setup/{old}/", DETAILS))
    assert "Organiser’s desk" in text(client.post(f"/setup/{new}/", DETAILS, follow=True))
    assert Client().post(f"/setup/{new}/", DETAILS | {"email": "b@example.com"}).status_code == 403
    User.objects.update(is_staff=False)
    assert actions.note_start(address="") is None


def test_one_account_for_each_email_whatever_its_case():
    assert "New Colleague" in text(join())
    assert "already has an account" in text(join(email="NEW@example.COM", password="not-the-same"))
    assert sign_in(" nEw@example.com ").status_code == 302
    assert not User.objects.get().is_staff


def test_joining_can_be_limited_to_the_companys_domains(desk):
    desk.post("/admin/accounts/user/invite/", {"joining_open": "on", "email_domains": "@Firm.test"})
    for outsider in ("a@example.com", "a@notfirm.test", "firm.test@example.com"):
        assert "ends in @firm.test" in text(join(email=outsider))
    assert "New Colleague" in text(join(email="a@FIRM.test"))


def test_the_invite_link_can_be_renewed_and_joining_closed(desk):
    old = Office.get().invite_token
    desk.post("/admin/accounts/user/invite/renew/")
    assert "out of date" in text(join(old))
    desk.post("/admin/accounts/user/invite/", {})
    assert "Joining is closed" in text(join())
    assert User.objects.count() == 1


def test_joining_never_leads_to_another_site():
    assert join(query="?next=//example.com/").redirect_chain == [("/", 302)]


@pytest.mark.parametrize(
    ("details", "reason"),
    [
        ({"password": "short"}, "too short"),
        ({"name": "   "}, "required"),
        ({"name": "a\u202eb"}, "hidden control"),
        ({"email": "nobody"}, "valid email"),
    ],
)
def test_bad_details_are_named(details, reason):
    assert reason in text(join(**details))
    assert not User.objects.exists()


def test_a_reset_link_works_once(desk, player):
    link = desk.post(admin_url(player, "reset_link")).context["link"]
    browser = Client()
    form_url = browser.get(link).url
    browser.post(form_url, {"new_password1": "a-new-secret", "new_password2": "a-new-secret"})
    assert sign_in(player.email, "a-new-secret").status_code == 302
    assert "used or has expired" in text(Client().get(link, follow=True))


def test_an_organiser_makes_another_but_the_last_cannot_step_down(desk, organiser, player):
    step_down = {"name": organiser.name, "is_active": "on"}
    assert "needs an organiser" in text(desk.post(admin_url(organiser), step_down))
    desk.post(admin_url(player), {"name": player.name, "is_active": "on", "is_staff": "on"})
    desk.post(admin_url(organiser), step_down)
    assert list(User.objects.filter(is_staff=True)) == [player]


def test_people_change_their_own_name_and_password(phone, player):
    phone.post("/account/", {"name": "Another Name", "is_staff": "on"})
    new = {"new_password1": "a-new-secret", "new_password2": "a-new-secret"}
    phone.post("/account/password/", {"old_password": PASSWORD, **new})
    player.refresh_from_db()
    assert (player.name, player.is_staff) == ("Another Name", False)
    assert player.check_password("a-new-secret")


def test_wrong_passwords_lock_one_account_at_one_address_only(player):
    for _ in range(8):
        sign_in(player.email.upper(), "wrong")
    assert sign_in(player.email).status_code == 429
    assert sign_in(UserFactory().email).status_code == 302
    assert sign_in(player.email, REMOTE_ADDR="192.0.2.7").status_code == 302


def test_the_organiser_is_shown_names_that_look_alike(desk):
    for name in ("Lucky Otter", "lucky  0tter", "Sleepy Newt"):
        UserFactory(name=name)
    assert text(desk.get("/admin/accounts/user/")).count("looks like someone else") == 2
