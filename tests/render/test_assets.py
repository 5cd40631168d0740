import re

import pytest

from bpe.render.assets import script

ENTRIES = (
    "render/player/script/component.js",
    "render/player/script/standalone.js",
    "ui/script/page.js",
    "lessons/playground/live.js",
)


@pytest.mark.parametrize("entry", ENTRIES)
def test_modules_are_joined_with_no_import_left_and_no_name_defined_twice(entry):
    joined = script(entry)
    assert not re.search("^import ", joined, re.MULTILINE)
    names = re.findall(r"^(?:const|let|function|class) (\w+)", joined, re.MULTILINE)
    assert len(names) == len(set(names)) > 5
