import pytest

from games.tournaments.importing._bytes.upload import Upload


@pytest.mark.parametrize("name", ["مصر", "⚽ FC 🎉", "€uro™", "ÉÉ"])
def test_a_very_short_file_in_utf_8_is_read_as_such(name):
    text = f"Team\n{name}\nItaly\nWales\nPeru\n"
    assert Upload(text.encode()).text == text
