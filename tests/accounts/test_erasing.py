import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from sweepstake.accounts import actions, signals
from sweepstake.accounts.models import User

pytestmark = pytest.mark.django_db


def test_erasing_marks_the_account_and_says_so_once(organiser, player):
    heard = []

    def listen(user, **kwargs):
        heard.append(User.objects.get(pk=user.pk).is_erased)

    signals.erased.connect(listen)
    for _ in range(2):
        actions.erase(user=player, by=organiser)
    assert heard == [True]
    assert not organiser.is_erased


def test_accounts_erased_before_there_was_a_marker_get_one(transactional_db):
    first = [("accounts", "0001_initial")]
    newest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    MigrationExecutor(connection).migrate(first)
    try:
        old = MigrationExecutor(connection).loader.project_state(first).apps
        for name, is_active, history in [
            ("erased", False, "Erased the name and email."),
            ("in use again", True, "Erased the name and email."),
            ("Former colleague", False, "Stopped from signing in."),
        ]:
            person = old.get_model("accounts", "User").objects.create(
                name=name, email=f"{name[0]}@no-email.invalid", is_active=is_active
            )
            person.audit.create(text=history)
    finally:
        MigrationExecutor(connection).migrate(newest)
    erased = User.objects.exclude(erased_at=None).get()
    assert (erased.name, erased.erased_at) == ("erased", erased.audit.get().at)
