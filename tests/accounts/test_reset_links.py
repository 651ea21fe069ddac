from datetime import timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db.models import F
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from sweepstake.accounts import actions
from sweepstake.accounts.models import User
from sweepstake.admin.pages import admin_url
from sweepstake.refusal import Refusal

from ..factories import PASSWORD, OrganiserFactory, UserFactory
from ..helpers import hidden_fields, text

pytestmark = pytest.mark.django_db

NEW = {"new_password1": "a-new-secret", "new_password2": "a-new-secret"}


def works(link):
    return "Set my password" in text(Client().get(link, follow=True))


def test_a_new_link_ends_the_earlier_ones_even_if_opened(desk, player, client):
    def make():
        form = hidden_fields(desk.get(admin_url(player)))
        return desk.post(admin_url(player, "reset_link"), form).context["link"]

    old = make()
    url = client.get(old).url
    form = hidden_fields(client.get(url))
    new = make()
    assert (works(old), works(new)) == (False, True)
    refused = text(client.post(url, form | NEW))
    assert "a newer one has replaced it" in refused
    assert player.email not in refused
    assert User.objects.get(pk=player.pk).check_password(PASSWORD)


def test_a_link_replaced_while_its_form_is_being_saved_sets_nothing(player):
    as_checked = User.objects.get(pk=player.pk)
    actions.issue_reset_link(user=player, by=None)
    with pytest.raises(Refusal):
        actions.set_password(user=as_checked, password="a-new-secret")


def test_a_link_from_before_the_upgrade_works_until_a_newer_one(player):
    key = urlsafe_base64_encode(str(player.pk).encode())
    old = f"/reset/{key}/{default_token_generator.make_token(player)}/"
    assert works(old)
    actions.issue_reset_link(user=player, by=None)
    assert not works(old)


def test_a_double_tap_makes_one_link_and_a_stale_tab_a_new_one(desk, player):
    form = hidden_fields(desk.get(admin_url(player)))
    first, second = (desk.post(admin_url(player, "reset_link"), form) for _ in range(2))
    assert first.context["link"] == second.context["link"]
    assert works(first.context["link"])
    User.objects.update(reset_issued_at=F("reset_issued_at") - timedelta(minutes=1))
    desk.post(admin_url(player, "reset_link"), form)
    assert player.audit.filter(text__contains="reset link").count() == 2


def test_signing_in_again_on_the_way_to_a_link_leads_to_the_person(desk, player):
    assert desk.get(admin_url(player, "reset_link")).url == admin_url(player)


def test_namesakes_are_told_apart_by_email(desk, client):
    ann, other = UserFactory(name="Ann Lee"), OrganiserFactory(name="Ann Lee")
    link = actions.issue_reset_link(user=ann, by=other)
    named = f"Ann Lee ({ann.email})"
    assert f"This link is for {named}" in text(client.get(link, follow=True))
    assert f"Erase {named}?" in text(desk.get(admin_url(ann, "erase")))
    assert f"link for {named}" in text(desk.post(admin_url(ann, "reset_link")))
    page = desk.get(admin_url(ann))
    assert page.context["title"] == named
    assert f"Issued a password-reset link. Ann Lee ({other.email})" in text(page)
