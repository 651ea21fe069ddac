import pytest

from games.tournaments.templatetags.tournaments import prompt_for_results


@pytest.mark.parametrize(
    ("questions", "awaited", "prompt"),
    [
        (1, 2, ("Needs your answer", "tag bad")),
        (0, 2, ("2 results awaited", "tag")),
        (0, 1, ("1 result awaited", "tag")),
        (0, 0, ("Enter results", "muted")),
    ],
)
def test_the_desk_asks_for_the_most_pressing_thing(questions, awaited, prompt):
    assert prompt_for_results(questions, awaited) == prompt
