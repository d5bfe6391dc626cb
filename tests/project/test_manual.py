"""The manual stays true to the code."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from winter_palace.cli import COMMANDS
from winter_palace.cli.extras import EXTRAS
from winter_palace.formats import MAX_RECORD_LENGTH
from winter_palace.rules import WINTER_PALACE

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def page(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_somewhere(name):
    for link, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page(name)):
        target = PAGES[name].parent / (link or name)
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_lists_every_page():
    assert set(re.findall(r"\(docs/([\w-]+\.md)\)", page("README.md"))) == set(PAGES) - {"README.md"}


def test_the_api_page_lists_exactly_each_modules_public_names():
    rows = re.findall(r"^\| `(winter_palace[\w.]+)` \|.*\| (.*) \|$", page("api.md"), re.MULTILINE)
    assert len(rows) == page("api.md").count("\n| `") > 0
    for module, names in rows:
        imported = import_module(module)
        assert sorted(re.findall(r"`(\w+)`", names)) == sorted(imported.__all__)
        assert all(hasattr(imported, name) for name in imported.__all__)


def test_the_api_example_plays_a_round(capsys):
    (example,) = blocks("api.md", "python")
    exec(example, {})
    assert 'the round.\n{"format":1,' in capsys.readouterr().out


def test_the_example_record_replays_to_the_result_shown(cli, tmp_path):
    record, result, *_ = blocks("formats.md", "json")
    (tmp_path / "round.json").write_text(record, encoding="utf-8")
    assert cli("replay", tmp_path / "round.json", "--json") == (0, result, "")


def test_the_example_notes_get_advice(cli, tmp_path):
    (notes,) = (block for block in blocks("formats.md", "json") if '"dealt"' in block)
    (tmp_path / "notes.json").write_text(notes, encoding="utf-8")
    status, out, _ = cli("advise", tmp_path / "notes.json")
    assert status == 0 and "You hold a Baron and a Guard." in out and "Tsarevna 100%" in out


def test_the_formats_page_has_every_command_every_extra_and_the_size_limit():
    assert {*COMMANDS, *EXTRAS} <= set(re.findall(r"^\| `([\w-]+)", page("formats.md"), re.MULTILINE))
    assert f"{MAX_RECORD_LENGTH:,} characters" in page("formats.md")


def test_the_rules_page_has_the_cards_of_the_rule_set():
    for value, card in WINTER_PALACE.cards.items():
        assert f"| {value} | {card.name} | {WINTER_PALACE.copies[value]} |" in page("rules.md")
