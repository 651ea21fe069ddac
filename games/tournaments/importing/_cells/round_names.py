"""The ways of writing a round's name."""

import re

from games.rules.turns import FINAL, SEMI_FINALS, THIRD_PLACE

BY_SIZE = {1: FINAL, 2: SEMI_FINALS, 4: "Quarter-finals"}  # by the number of matches
_SPELLINGS = (
    (r".*\b(third|3rd|3/4|bronze)\b.*", THIRD_PLACE),
    (r"(quarter[ -]?finals?|quarters|qf|1/4[ -]?finals?)( ?[0-9])?", BY_SIZE[4]),
    (r"(semi[ -]?finals?|semis|sf|1/2[ -]?finals?)( ?[0-9])?", BY_SIZE[2]),
    (r"(the |grand )?finals?", FINAL),
    (r"(?:round of|last|ro?) ?(16|32|64|128|256)([ -]\(?[0-9]+\)?)?", r"Round of \1"),
    (r"(ef|eighth[ -]?finals?|1/8[ -]?finals?)( ?[0-9])?", "Round of 16"),
)
_OF_GROUPS = re.compile(r"\b(group|pool|league|match ?day|match ?week)s?\b", re.IGNORECASE)


def standard_name(label: str) -> str:
    """“Quarter-finals” for “QF2” or “1/4 final”, and so on. "" if it is no usual round."""
    if re.fullmatch(r"(third|3rd) round.*", label, re.IGNORECASE):
        return ""
    for pattern, name in _SPELLINGS:
        if found := re.fullmatch(pattern, label.rstrip("."), re.IGNORECASE):
            return found.expand(name)
    return ""


def heat(label: str) -> int:
    """Which match of its round a label such as “QF2” names, or 0."""
    found = re.fullmatch(r"(.*\D)([0-9]{1,2})\)?", label)
    return int(found[2]) if found and standard_name(found[1].strip(" -(")) else 0


def usual_size(name: str) -> int:
    """How many matches a round of this name has, or 0."""
    by_name = {each: size for size, each in BY_SIZE.items()}
    found = re.fullmatch(r"Round of ([0-9]+)", name)
    return int(found[1]) // 2 if found else by_name.get(name, 0)


def is_of_groups(label: str) -> bool:
    return bool(_OF_GROUPS.search(label))
