import pytest

from games.core.history import OutsideNumber
from games.core.models import LogEntry
from games.housie.templatetags import housie

NOT_FROZEN = OutsideNumber(None, [])
FROZEN = OutsideNumber(LogEntry(), [])
KNOWN = OutsideNumber(LogEntry(), [4, 17])


def test_balls_are_coloured_by_their_tens():
    classes = map(housie.colour_class, [None, 9, 10, 90])
    assert list(classes) == ["tens-none", "tens-0", "tens-1", "tens-9"]


@pytest.mark.parametrize(
    ("outside", "players_read", "host_reads"),
    [
        (NOT_FROZEN, "Waiting for the first ball", "Freeze the tickets"),
        (FROZEN, "Waiting for the outside number", "Type in the outside number"),
        (KNOWN, "The outside number is 4, 17", "Correct the outside number"),
    ],
)
def test_what_is_said_before_the_first_ball(outside, players_read, host_reads):
    assert housie.progress_of_calls([], outside) == players_read
    assert housie.next_step(outside) == host_reads
    assert housie.progress_of_calls([8, 61], outside) == "Call 2 of 90"


def test_a_checked_ticket_says_what_it_needs():
    assert housie.progress_of_ticket(31, 7, 0, []) == "✓ Completed by 7, on call 31"
    assert housie.progress_of_ticket(None, None, 1, [5, 60]) == "Needs any 1 more"
    assert housie.progress_of_ticket(None, None, 2, [5, 60]) == "Needs 5, 60"


def test_a_double_tap_is_answered_once():
    assert housie.said_once(["Too soon.", "Too soon.", "Called."]) == "Too soon. Called."
    assert housie.said_once([]) == ""
