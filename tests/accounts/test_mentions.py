"""Which words count as naming someone."""

import pytest

from sweepstake.accounts.erasing import Mentions


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Ben Ode", "Ben Ode, BEN, ode, Ben’s, (ben_ode)", "*, *, *, *’s, (*_*)"),
        ("Ben Ode", "Benin benefits Reuben’s code", "Benin benefits Reuben’s code"),
        ("Ben Ode", "Ben Smith paid for Ben", "Ben Smith paid for *"),
        ("Ben Ode", "ben.smith@example.com", "ben.smith@example.com"),
        ("ben+1@example.com", "Ask BEN+1@Example.com.", "Ask *."),
        ("José Strauß", "jose, JOSE\u0301 and STRAUSS", "*, * and *"),
        ("Işıl İnce", "IŞIL, ince", "*, *"),
        ("Anne-Marie O'Neil", "Marie, O’Neil, anne-marie, 5 o'clock", "*, *, *, 5 o'clock"),
        ("Jan van Dijk", "Jan van Dijk has a van", "* has a van"),
        ("Ben A. Ode 2", "A ticket for 2, Ben A. Ode 2", "A ticket for 2, *"),
        ("Will Cash", "Will says he will take cash", "* says he will take cash"),
        ("राम", "राम रामायण", "* रामायण"),
        ("田中 太郎", "田中さんは退職、田んぼ", "*さんは退職、田んぼ"),
        ("(.*) +", "Nothing else goes.", "Nothing else goes."),
    ],
)
def test_only_their_names_go(name, text, left):
    mentions = Mentions([name, ""], others=["Ben Smith", "ben.smith@example.com"])
    assert mentions.remove(text) == left.replace("*", "[erased]")


def test_whom_the_text_is_about_settles_a_shared_name():
    mentions = Mentions(["Will Ode"], others=["Will Ode", "Will Smith"])
    assert mentions.remove("Will Ode") == "Will Ode"
    assert mentions.remove("Will Ode, will", about_them=True) == "[erased], [erased]"
    assert mentions.remove("Will, for Ode", sparing=["Will Smith"]) == "Will, for [erased]"
