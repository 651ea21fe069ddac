import pytest

from games.core import markup


@pytest.mark.parametrize(
    ("source", "sent"),
    [
        ("<ul>\n  <li>\n    One\n  </li>\n</ul>\n", "<ul><li>One</li></ul>"),
        ("<p>\n  <b>Ana</b>\n  <i>wins</i>\n  today\n</p>", "<p><b>Ana</b> <i>wins</i> today</p>"),
        ('<p class="a"\r\n   id="b">\r\n  One\r\n</p>', '<p class="a" id="b">One</p>'),
        ("See\n<a>\n  this\n</a>\nnow", "See <a>this</a> now"),
        ("See<b>\nthis\n</b>now", "See<b> this </b>now"),
        ("Tick\n<label>this</label>\nbox", "Tick <label>this</label> box"),
        ("<p>{{ text }}</p>", "<p>one &lt;p&gt; two</p>"),
    ],
)
def test_a_live_piece_keeps_only_the_spaces_that_show(settings, source, sent):
    loaders = [("django.template.loaders.locmem.Loader", {"piece.html": source})]
    engine = settings.TEMPLATES[0]
    settings.TEMPLATES = [{**engine, "APP_DIRS": False, "OPTIONS": {"loaders": loaders}}]
    assert markup.render("piece.html", text="one\n<p>\ntwo") == sent
