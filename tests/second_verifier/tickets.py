"""Drawing Housie's tickets and strips."""

import itertools
import math
import uuid
from functools import cache

NAMESPACE = uuid.UUID("6f1d3c52-8f0b-5a47-9d55-3b7c1e90a4d2")
COLUMNS = [range(1, 10), *(range(ten, ten + 10) for ten in range(10, 80, 10)), range(80, 91)]
SHAPES = [shape for shape in itertools.product((1, 2, 3), repeat=9) if sum(shape) == 15]


def ticket_id(symbols):
    return str(uuid.uuid5(NAMESPACE, ",".join(symbols)))


def ticket(dice):
    shape, index = dice.pick([(shape, _layout_count(shape)) for shape in SHAPES])
    lists = [list(itertools.combinations(*pair)) for pair in zip(COLUMNS, shape, strict=True)]
    y = dice.below(math.prod(map(len, lists)))
    columns = []
    for combinations in lists:
        y, chosen = divmod(y, len(combinations))
        columns.append(combinations[chosen])
    return _symbols(columns, index)


def strip(dice):
    left = [dice.shuffle(column) for column in COLUMNS]
    tickets = []
    for later in range(5, -1, -1):
        order = sorted(range(9), key=lambda column: len(left[column]))
        shape, _ = dice.pick(_strip_shapes(tuple(len(left[column]) for column in order), later))
        columns = [None] * 9
        for column, count in zip(order, shape, strict=True):
            columns[column], left[column] = sorted(left[column][:count]), left[column][count:]
        tickets.append(_symbols(columns, dice.below(_layout_count(shape))))
    return tickets


@cache
def _strip_shapes(left, later):
    allowed = [[n for n in (1, 2, 3) if later <= have - n <= 3 * later] for have in left]
    return [
        (shape, _layout_count(shape) * _weight(tuple(sorted(map(int.__sub__, left, shape))), later))
        for shape in itertools.product(*allowed)
        if sum(shape) == 15
    ]


@cache
def _weight(left, tickets):
    return sum(weight for _, weight in _strip_shapes(left, tickets - 1)) if tickets else 1


@cache
def _layout_count(shape):
    return len(_layouts(tuple(sorted(shape))))


@cache
def _layouts(counts):
    ways = itertools.product(*(itertools.combinations(range(3), count) for count in counts))
    return [way for way in ways if all(sum(row in rows for rows in way) == 5 for row in range(3))]


def _symbols(columns, index):
    ordered = sorted(columns, key=len)
    layout = _layouts(tuple(map(len, ordered)))[index]
    cells = [
        cell
        for rows, numbers in zip(layout, ordered, strict=True)
        for cell in zip(rows, numbers, strict=True)
    ]
    return [str(number) for _, number in sorted(cells)]
