"""Every language is whole and fresh, and reaches the game, the commands, the cards and the notes."""

import io
import json
import re
from random import Random

import pytest
import translations
from coaching import blundered, recorded
from fontTools.ttLib import TTFont
from fuzzing.damage import random_record, record_file
from fuzzing.notes import random_notes
from serving import call

from winter_palace import art
from winter_palace.formats import BadRecordError, dump_record, read_rounds
from winter_palace.game import Call
from winter_palace.language.cards import forms_of, kinds_called
from winter_palace.language.catalogue import either, languages, listed, preferred, speaking
from winter_palace.rules import MODERN, WINTER_PALACE, Kind
from winter_palace.rules.playing import shuffled_round
from winter_palace.server.hosting import opened_game
from winter_palace.table import Narrator

TAGS = translations.tags()


def test_every_catalogue_is_complete_keeps_its_fields_and_is_compiled():
    assert {"de", "es", "fr", "ru"} <= {*TAGS} == {*languages()[1:]}
    files = translations.shared_files()
    for tag in TAGS:
        catalogue = translations.catalogue_of(tag)
        assert list(translations.faults(tag, catalogue)) == []
        files |= translations.files_of(tag, catalogue)
    stale = [file.name for file, content in files.items() if file.read_bytes() != content]
    assert not stale, "run tools/assets/translations.py"


@pytest.mark.parametrize(
    ("wrong", "fault"),
    [("", "not translated"), ("Runde", "fields differ"), ("{name:acc} ist geschützt.", "a form")],
)
def test_a_missing_translation_a_dropped_field_and_a_declined_name_are_found(wrong, fault):
    catalogue = translations.catalogue_of("de")
    catalogue["{name} is protected."].string = wrong
    (found,) = translations.faults("de", catalogue)
    assert fault in found


def test_the_fonts_have_every_letter():
    said = {*"".join((translations.FOLDER / f"{tag}.po").read_text(encoding="utf-8") for tag in TAGS)}
    for family in "eb-garamond", "old-standard":
        fonts = [TTFont(file).getBestCmap() for file in art.FONTS_DIR.glob(f"{family}*.woff2")]
        assert {c for c in said if c.isalpha() and not any(ord(c) in font for font in fonts)} == set()


@pytest.mark.parametrize(
    ("header", "tag"),
    [("", "en"), ("de-AT,en;q=0.8", "de"), ("ja,fr;q=0.5,ru;q=0.7", "ru"), ("es;q=0", "en"), ("ja", "en")],
)
def test_the_browsers_language_is_the_default(header, tag):
    assert preferred(header) == tag


def test_a_chosen_language_outranks_the_browsers_and_is_saved(tmp_path):
    def language(service):
        return json.loads(service.handle(Call("GET", "/api/state", languages="de")).body)["language"]

    with opened_game(tmp_path) as service:
        assert language(service) == "de"
        assert call(service, "settings", language="ru")["language"] == "ru"
        assert service.handle(Call("POST", "/api/settings", b'{"language": "../x"}')).status == 400
    with opened_game(tmp_path) as service:
        assert language(service) == "ru"


NOTES = {"format": 1, "rules": "classic", "players": ["Оля", "Ян", "Ада"], "first": 0, "seat": 0, "dealt": 8}


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ({"format": 9}, "формат 9 новее этой программы: она читает формат 1"),
        (
            {**NOTES, "moves": [{"drew": 8, "card": 8, "discarded": 8}]},
            "ход 1: вы не могли взять Царевну: вы держите Царевну",
        ),
        ({**NOTES, "moves": [{"drew": 4, "card": 4, "target": 1}]}, "Фрейлина разыгрывается без цели"),
        ({**NOTES, "players": ["Оля"], "moves": []}, "игроков должно быть от 2 до 4, а не 1"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_in_the_players_language(cli, tmp_path, written, said):
    (file := tmp_path / "notes.json").write_text(json.dumps(written))
    with opened_game(tmp_path) as service:
        reply = service.handle(Call("POST", "/api/coach/board/open", file.read_bytes(), languages="ru"))
    for refusal in json.loads(reply.body)["error"], cli("advise", file, "--language", "ru").err:
        assert "трока 1: " in refusal and said in refusal


def test_french_has_its_space_before_every_colon_and_per_cent_sign(cli, tmp_path):
    (notes := tmp_path / "notes.json").write_text(json.dumps({**NOTES, "moves": [], "drew": 1}))
    (record := tmp_path / "record.json").write_text(dump_record(recorded(blundered())))
    for command, file in ("advise", notes), ("review", record):
        said = cli(command, file, "--language", "fr").out
        assert ":" in said and "%" in said and not re.findall(r".*\S[:;%].*", said)


def test_no_refusal_of_a_damaged_file_is_left_in_english():
    rng, refused = Random(1), 0
    for number in range(600):
        content = record_file(rng, random_notes if number % 3 else random_record)
        try:
            with speaking("ru"):
                list(read_rounds(io.BytesIO(content)))
        except BadRecordError as error:
            refused += 1
            assert not re.search(r"\b(the|is|must|cannot|not|has)\b", str(error)), error
    assert refused > 300


def test_a_spanish_conjunction_changes_before_its_own_sound():
    with speaking("es"):
        said = [join(["Ana", name]) for join in (listed, either) for name in ("Isabel", "Hierro", "Óscar")]
    assert [each.split()[1] for each in said] == ["e", "y", "y", "o", "o", "u"]


@pytest.mark.parametrize("command", ["replay", "review"])
def test_a_stored_round_is_told_in_todays_language(cli, tmp_path, command):
    (tmp_path / "round.json").write_text(dump_record(recorded(blundered(), [*"АБВГ"])), encoding="utf-8")
    status, out, _ = cli(command, tmp_path / "round.json", "--language", "ru_RU")
    assert status == 0 and len(out) > 300 and set(re.findall("[A-Za-z-]{2,}", out)) <= {"winter-palace"}
    assert "de, es, fr, ru" in cli(command, tmp_path / "round.json", "--language", "xx").err


@pytest.mark.parametrize("tag", TAGS)
def test_rounds_are_told_and_cards_are_drawn(tag):
    rng = Random(1)
    with speaking(tag):
        for number in range(40):
            table = shuffled_round(MODERN, 2 + number % 5, rng)
            while not table.over:
                table = table.play(rng.choice(table.legal))
            told = Narrator(MODERN, "ABCDEF", 0, familiar=number % 2).ending(table)
            assert told.lstrip("¡")[0].isupper() and "{" not in told
        faces = {art.card_svg(value, MODERN, box) for value in MODERN.values for box in (False, True)}
    assert len(faces) > len(MODERN.values) and not faces & {art.card_svg(v, MODERN) for v in MODERN.values}


def test_notes_take_a_cards_name_in_any_language(tmp_path):
    for tag in TAGS:
        for card in WINTER_PALACE.values:
            name = forms_of(tag, WINTER_PALACE.kind(card), False, True)[""].upper()
            notes = {"rules": "classic", "players": list("abc"), "first": 1, "seat": 0, "dealt": name}
            (tmp_path / "notes.json").write_text(json.dumps({"format": 1, "moves": [], **notes}))
            assert next(read_rounds(tmp_path / "notes.json")).dealt == card
    assert kinds_called("  der  KONIG") == {Kind.TSAR}
