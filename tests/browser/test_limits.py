"""A browser that is still sending must get the page, and not a reset connection."""

from django.urls import reverse
from playwright.sync_api import expect


def test_too_large_a_file_gets_a_page_that_states_the_limit(
    open_page, organiser, complaints, tmp_path
):
    with (video := tmp_path / "holiday.mp4").open("wb") as file:
        file.truncate(60 * 1024 * 1024)
    page = open_page(reverse("admin:tournaments_tournament_import"), organiser)
    page.get_by_label("File of fixtures").set_input_files(video)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("A file can be up to 5 MB")
    assert "413" in complaints.pop()
