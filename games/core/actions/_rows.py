"""Inserting any number of rows in a fixed number of queries."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def insert(rows: Sequence[Row], found_in: Callable[[], QuerySet[Row]] | None = None) -> None:
    """The rows get their ids if `found_in` selects just them, in order.

    On SQLite, `bulk_create` would take a query for every hundred or so.
    """
    if len(rows) <= 1:
        for row in rows:
            row.save()
        return
    table, quote = rows[0]._meta, connection.ops.quote_name
    fields = [field for field in table.fields if not field.primary_key]
    columns = ", ".join(quote(field.column or "") for field in fields)
    gaps = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(table.db_table)} ({columns}) VALUES ({gaps})",
            [
                [each.get_db_prep_save(getattr(row, each.attname), cursor.db) for each in fields]
                for row in rows
            ],
        )
    if found_in:
        for row, pk in zip(rows, found_in().values_list("pk", flat=True), strict=True):
            row.pk, row._state.adding = pk, False
