"""The ways of writing who will play in a knockout match before it is known."""

import re
from collections.abc import Collection, Mapping, Sequence

from django.utils.translation import gettext as _

from games.rules.facts import Slot

from .problems import Unreadable, quoted

_UNKNOWN = re.compile(
    r"tb[acd]|t\.b\.[acd]\.?|to be (announced|confirmed|decided|determined)|n\.? ?n\.?|#?n/?a|nan"
    r"|null|none|unknown|[?–—-]*",
    re.IGNORECASE,
)
_PLACES = {
    1: r"winners?|first|1st|1",
    2: r"runners?[ -]?up|ru|second|2nd|2",
    3: r"thirds?|3rd|3",
    4: r"fourth|4th|4",
}
_FILLER = r"\b(the|of|in|from|best|ranked|placed?|teams?)\b"
_ROUNDS = {"qf": "quarter", "quarter": "quarter", "sf": "semi", "semi": "semi"}


def is_unknown(text: str) -> bool:
    return bool(_UNKNOWN.fullmatch(text))


def is_placeholder(name: str) -> bool:
    """A team that is still to qualify, such as “UEFA Path D winner”."""
    words = r"\b(winner|path|play-?offs?|qualifier|repechage|announced|tb[acd])\b|/|^[a-z]+ ?[0-9]$"
    return bool(re.search(words, name, re.IGNORECASE))


def parse(text: str, groups: Collection[str], rounds: Mapping[str, Sequence[int]]) -> Slot | None:
    """None if it is no slot, and so names a team. `rounds` has each round's match numbers."""
    if is_unknown(text):
        return Slot()
    if text.casefold() == "bye":
        return Slot(bye=True)
    plain = " ".join(
        re.sub(_FILLER, " ", re.sub(r"[().:#]|-(?=pla)", " ", text.casefold())).split()
    )
    return _of_match(plain, rounds) or _of_group(plain, groups, text)


def _of_match(text: str, rounds: Mapping[str, Sequence[int]]) -> Slot | None:
    who = r"(?P<who>w|winners?|l|losers?|ru|runners?[ -]?up)"
    what = r"(?:match|game|m|(?P<round>qf|sf|quarter|semi)(?:[ -]?finals?)?)?[ -]?(?P<n>[0-9]{1,4})"
    found = re.fullmatch(rf"{who}[ -]?{what}", text) or re.fullmatch(rf"{what} {who}", text)
    if not found or not int(found["n"]):
        return None
    number = int(found["n"])
    if found["round"]:
        word = _ROUNDS[found["round"]]
        numbers = next((each for name, each in rounds.items() if word in name.casefold()), ())
        if number > len(numbers):
            raise Unreadable(_("%s refers to a match that the file does not have.") % quoted(text))
        number = numbers[number - 1]
    return Slot(winner_of=number) if found["who"][0] == "w" else Slot(loser_of=number)


def _of_group(text: str, groups: Collection[str], typed: str) -> Slot | None:
    known = {group.casefold(): group for group in groups}
    bare, said_group = re.subn(r"\b(groups?|pools?|grp)\b ?", "", text)
    for place, words in _PLACES.items():
        for pattern in (rf"(?:{words})[ -]?(.*)", rf"(.+?)(?: (?:{words})|{place})"):
            if not (found := re.fullmatch(pattern, bare.strip())):
                continue
            named = found[1].strip()
            parts = (
                [named] if named in known else re.findall(r"[^\s/,|-]+", named.replace(" or ", "/"))
            )
            if len(parts) == 1 and named not in known:
                parts = list(named)  # 3ABCDF
            if parts and all(part in known for part in parts):
                return Slot(place, tuple(known[part] for part in parts))
            if not parts and known and place > 1:
                return Slot(place, tuple(sorted(groups)))
            if said_group or re.fullmatch(r"[1-4][A-Z](/[A-Z])*", typed):
                raise Unreadable(
                    _("%s refers to a group that the file does not have.") % quoted(typed)
                )
    return None
