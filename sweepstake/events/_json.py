"""Events to JSON and back, by the types of their fields."""

import dataclasses
import hashlib
import json
from collections.abc import Callable
from datetime import UTC, datetime
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model


def dump_fields(value: Any, *, labels: bool = True) -> dict[str, Any]:
    """`labels` are the fields with `compare=False`, such as what a team was called that day."""
    wanted = (field.name for field in dataclasses.fields(value) if labels or field.compare)
    return {name: _dump(getattr(value, name), labels) for name in wanted}


def digest(value: Any) -> str:
    text = json.dumps(_dump(value, labels=False), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def _dump(value: Any, labels: bool) -> Any:
    if isinstance(value, Model):
        return value.pk
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat()
    if isinstance(value, list | tuple):
        return [_dump(each, labels) for each in value]
    if dataclasses.is_dataclass(value):
        data = dump_fields(value, labels=labels)
        return {"event": value.key, "data": data} if _is_event(type(value)) else data  # type: ignore[union-attr]
    return value


def _is_event(kind: type) -> bool:
    return hasattr(kind, "reworded")


class Reader(NamedTuple):
    load_event: Callable[[str, dict[str, Any], list[Model]], Any]
    rows: list[Model]

    def fields(self, kind: Any, data: dict[str, Any]) -> Any:
        given = (field for field in dataclasses.fields(kind) if field.name in data)
        return kind(**{field.name: self._value(field.type, data[field.name]) for field in given})

    def _value(self, kind: Any, value: Any) -> Any:
        origin, inner = get_origin(kind), get_args(kind)
        if value is None:
            return None
        if origin is UnionType:
            [kind] = set(inner) - {NoneType}
            return self._value(kind, value)
        if origin in (list, tuple):
            return origin(self._value(inner[0], each) for each in value)
        if kind is datetime:
            return datetime.fromisoformat(value)
        if isinstance(kind, type) and issubclass(kind, Model):
            return self._row(kind, value)
        if _is_event(kind):
            return self.load_event(value["event"], value["data"], self.rows)
        return self.fields(kind, value) if dataclasses.is_dataclass(kind) else value

    def _row(self, model: type[Model], pk: int) -> Model:
        """Most sentences never look at it, so its columns are read only when they are used."""
        held = (row for row in self.rows if isinstance(row, model) and row.pk == pk)
        return next(held, None) or model.from_db(DEFAULT_DB_ALIAS, ["id"], [pk])
