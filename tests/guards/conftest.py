import pytest
from django.apps import apps
from django.db import connection, transaction

from sweepstake.accounts.models import Office

from ..factories import GameFactory, HousieFactory, TournamentFactory
from ..helpers import cup


@pytest.fixture
def transactional_db(django_db_setup, django_db_blocker):
    """As pytest-django's, whose TRUNCATE would take longer than the race that it clears up."""
    with django_db_blocker.unblock():
        Office.get()
        yield
        with transaction.atomic(), connection.cursor() as cursor:
            for model in apps.get_models():
                if model._meta.app_label not in ("auth", "contenttypes"):
                    cursor.execute(f"DELETE FROM {model._meta.db_table}")


@pytest.fixture
def tournament():
    """A v B, and C v D a day later."""
    return TournamentFactory(plan=cup(together=False), source="")


@pytest.fixture
def bingo(tournament):
    """A card is one team, so whoever holds the loser of A v B wins."""
    return GameFactory(tournament=tournament, rows=1, columns=1)


@pytest.fixture
def game():
    return HousieFactory()
