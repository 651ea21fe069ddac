"""The wording and classes that a tournament's pages choose between."""

from typing import NamedTuple

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..overview import End

register = template.Library()


class _Prompt(NamedTuple):
    words: str
    classes: str


@register.filter
def team_classes(end: End) -> str:
    if end.lost:
        return "team lost"
    return "team" if end.code else "team unknown"


@register.simple_tag
def prompt_for_results(questions: int, awaited: int) -> _Prompt:
    """The most pressing thing that a tournament wants from the organiser."""
    if questions:
        return _Prompt(_("Needs your answer"), "tag bad")
    if awaited:
        words = ngettext("%(number)d result awaited", "%(number)d results awaited", awaited)
        return _Prompt(words % {"number": awaited}, "tag")
    return _Prompt(_("Enter results"), "muted")
