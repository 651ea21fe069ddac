"""Templates are laid out like code."""

import re
from pathlib import Path

import pytest

TEMPLATES = Path(__file__).parents[1] / "templates"
LONGEST_LINE = 120

_PAIRED = "ifchanged|if|for|with|block|blocktranslate|spaceless"
_OPENS_OR_CLOSES = re.compile(rf"\{{% (end)?(?:{_PAIRED})\b")
_BRANCH = re.compile(r"\{% (?:elif|else|empty|plural)\b.*?%\}")
_ATTRIBUTE = re.compile(r'="[^"]*"')


def long_lines(lines):
    return [line for line in lines if len(line) > LONGEST_LINE]


def branches_that_share_a_line(lines):
    """A choice between two values may stay inside its attribute."""
    return [
        line
        for line in lines
        if _BRANCH.search(line if "{% elif" in line else _ATTRIBUTE.sub("", line))
        and not _BRANCH.fullmatch(line.strip())
    ]


def untrimmed_sentences(lines):
    """Without `trimmed`, the indentation would be part of the text to translate."""
    return [
        line
        for line in lines
        if "{% blocktranslate" in line and not ("{% endblocktranslate" in line or "trimmed" in line)
    ]


def lines_not_indented_in_their_block(lines):
    found, open_at = [], []
    for line in filter(str.strip, lines):
        indent = len(line) - len(line.lstrip())
        if open_at:
            in_line_with_tag = line.lstrip().startswith("{% end") or _BRANCH.match(line.lstrip())
            if not (indent == open_at[-1] if in_line_with_tag else indent > open_at[-1]):
                found.append(line)
        for closes in _OPENS_OR_CLOSES.findall(line):
            open_at = open_at[:-1] if closes else [*open_at, indent]
    return found


FAULTS = {
    long_lines: "x" * (LONGEST_LINE + 1),
    branches_that_share_a_line: "{% if a %}one{% else %}other{% endif %}",
    untrimmed_sentences: "{% blocktranslate %}\n  Hello\n{% endblocktranslate %}",
    lines_not_indented_in_their_block: "{% if a %}\n<p></p>\n{% endif %}",
}


@pytest.mark.parametrize("find", FAULTS)
def test_no_template_has(find):
    paths = sorted(TEMPLATES.rglob("*.html"))
    assert paths
    assert [
        f"{path.relative_to(TEMPLATES)}: {line.strip()}"
        for path in paths
        for line in find(path.read_text("utf-8").splitlines())
    ] == []


@pytest.mark.parametrize(("find", "example"), FAULTS.items())
def test_each_fault_would_be_found(find, example):
    assert find(example.splitlines())
