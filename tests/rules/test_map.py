import pkgutil
import re

from games import rules


def test_the_map_in_the_packages_docstring_lists_each_file_once():
    mapped = re.findall(r"^    (\w+)  ", rules.__doc__, re.MULTILINE)
    assert sorted(mapped) == sorted(each.name for each in pkgutil.iter_modules(rules.__path__))
