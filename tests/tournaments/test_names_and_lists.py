import pytest

from games.rules.facts import Slot
from games.tournaments import flags
from games.tournaments.importing import lists, slots
from games.tournaments.importing.problems import BadFile
from games.tournaments.plan import Label


@pytest.mark.parametrize(
    ("one", "other", "flag"),
    [
        ("USA", "United States", "us"),
        ("Türkiye", "Turkey", "tr"),
        ("Korea Republic", "South Korea", "kr"),
        ("Côte d’Ivoire", "Ivory Coast", "ci"),
        ("Bosnia & Herzegovina", "Bosnia and Herzegovina", "ba"),
        ("Congo DR", "DR Congo", "cd"),
        ("Deutschland", "GERMANY", "de"),
    ],
)
def test_names_match_across_sources(one, other, flag):
    assert flags.identity(one) == flags.identity(other)
    assert flags.flag_of(one) == flag


def test_neighbours_are_told_apart():
    names = ["Congo", "DR Congo", "Korea DPR", "Korea Republic", "Ireland", "Northern Ireland"]
    assert len(set(map(flags.identity, names))) == len(set(map(flags.flag_of, names))) == 6


@pytest.mark.parametrize(
    "pasted",
    [
        "Pool A: Fiji, Chile, Hong Kong China\nPool B: Italy, Georgia, USA",
        "Pool A\n1. Fiji\n2. Chile\n3. Hong Kong China\n\nPool B:\n- Italy\n- Georgia\n- USA\n",
        "A Fiji, Chile, Hong Kong China; B Italy, Georgia, USA.",
        "Group A\tFiji\tChile\tHong Kong China\r\nGroup B\tItaly\tGeorgia\tUSA",
    ],
)
def test_a_pasted_list_with_groups(pasted):
    plan = lists.read(pasted, "Cup")
    assert plan.facts.groups == {"A": ("FIJ", "CHI", "HON"), "B": ("ITA", "GEO", "USA")}
    assert [label.flag for label in plan.labels.values()] == ["fj", "cl", "hk", "it", "ge", "us"]


def test_among_people_georgia_is_a_person():
    plan = lists.read("Georgia\nSmith, Jo\nGeorge\n李雷", "Bake-off")
    assert list(plan.labels.items()) == [
        ("GEO", Label("Georgia")),
        ("SMI", Label("Smith, Jo")),
        ("GEO2", Label("George")),
        ("T", Label("李雷")),
    ]


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("USA\nFiji\nUnited States", "Line 3: United States is already listed, as USA"),
        ("Fiji", "from 2 to 256"),
        ("Fiji\nPool A: Chile, Spain", "Fiji has no group"),
    ],
)
def test_a_bad_list_is_refused(pasted, message):
    with pytest.raises(BadFile, match=message):
        lists.read(pasted, "Cup")


@pytest.mark.parametrize(
    ("written", "slot"),
    [
        ("1A", "1A"),
        ("B2", "2B"),
        ("3A/B/C/D/F", "3A/B/C/D/F"),
        ("3ABCDF", "3A/B/C/D/F"),
        ("3rd Group A/C/D", "3A/C/D"),
        ("Third place Group A, B or C", "3A/B/C"),
        ("Best third-placed team", "3A/B/C/D/F/L"),
        ("Runner-up Group B", "2B"),
        ("Group C winners", "1C"),
        ("Winner Pool L", "1L"),
        ("1L", "1L"),
        ("W74", "W74"),
        ("Winner of match 74", "W74"),
        ("L101", "L101"),
        ("Loser SF2", "L62"),
        ("Winner Round of 16 2", "W50"),
        ("Winner R16-1", "W49"),
        ("3A/3B/3C", "3A/B/C"),
        ("To be announced", ""),
        ("TBD", ""),
    ],
)
def test_slots(written, slot):
    assert slots.parse(
        written, "ABCDFL", {"Semi-finals": [61, 62], "Round of 16": [49, 50]}
    ) == Slot.parse(slot)


@pytest.mark.parametrize(
    "name", ["Wales", "Russia", "Caru", "1860 Munich", "Schalke 04", "Path D winner"]
)
def test_a_team_is_not_taken_for_a_slot(name):
    assert slots.parse(name, "ABCDFL", {}) is None
