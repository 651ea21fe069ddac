"""What the site's forms share."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest


class _Label(forms.BoundField):
    def label_tag(
        self, contents: Any = None, attrs: Any = None, label_suffix: Any = None, tag: Any = None
    ) -> Any:
        return super().label_tag(contents, attrs, "", tag)  # no colon


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = _Label


class LocalTimeField(forms.DateTimeField):
    """A date and time to the minute, in the viewer's zone."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        super().__init__(widget=widget, **kwargs)

    def to_python(self, value: Any) -> Any:
        when = super().to_python(value)
        # Years at the ends of the calendar overflow as they change zone.
        if when and not 1800 < when.year < 2200:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return when and when.replace(second=0, microsecond=0)


def offer(field: forms.Field, options: Mapping[Any, Any]) -> None:
    """Give a field choices that are known only as its form is made."""
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(options.items())


def posted(request: HttpRequest) -> Any:
    """Form data: bound on a POST, even an empty one."""
    return request.POST if request.method == "POST" else None
