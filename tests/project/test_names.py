"""One name means one thing in the whole package."""

import re
from collections import Counter
from pathlib import Path

import winter_palace


def test_no_class_name_is_used_twice():
    sources = (path.read_text(encoding="utf-8") for path in Path(winter_palace.__file__).parent.rglob("*.py"))
    names = Counter(name for source in sources for name in re.findall(r"^class (\w+)", source, re.MULTILINE))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
