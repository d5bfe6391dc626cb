"""Bring each language's catalogue up to date, and compile it: `python tools/assets/translations.py [TAG...]`.

A language is a table of names, `TAG.toml`, and a catalogue, `TAG.po`, which this begins if it is missing. It
prints what is missing or wrong, and writes the files that the game and the page read.
"""

import gettext
import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr
from functools import cache
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

from winter_palace.language.catalogue import FOLDER, table_of

PACKAGE = FOLDER.parents[1]
PAGE = PACKAGE / "web" / "languages"
CALLS = {
    "tr": (1,),
    "trn": (1, 2),
    "marked": (1,),
    "filled": (1,),
    "by": (2,),
    "_joining": (2,),
    "Sentence": (1,),
}
ERRORS = [
    "IllegalMoveError",
    "StaleError",
    "UnknownRoundError",
    "BadSaveFileError",
    "NewerGradesError",
    "BadRecordError",
]
"""The game translates these errors' fixed texts as it refuses a request."""
CARD_FIELDS = "card guess kept first second other played lost high low must beside"
FIELD = re.compile(r"\{(\w+)(?::(\w+))?\}")


def tags() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.toml") if file.stem != "en")


@cache
def template() -> Catalog:
    """Every sentence in the source."""
    found = Catalog()
    for file in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js")]):
        place = file.relative_to(PACKAGE).as_posix()
        errors = dict.fromkeys(ERRORS, (1,)) if place.startswith(("game/", "table/", "rules/")) else {}
        method, options = "python" if file.suffix == ".py" else "javascript", {"parse_template_string": True}
        # The lexer does not know JavaScript's private names.
        source = file.read_bytes().replace(b".#", b"._") if method == "javascript" else file.read_bytes()
        source = source.replace(b"._by(", b".by(")
        notices = [{"refuse": (1,)}, {"refuse": (2,)}] * (file.name == "check-browser.js")
        for calls in CALLS | errors, {"by": (3,)}, *notices:
            # Babel remarks on each call whose text is not a constant, such as an error that names a value.
            with redirect_stderr(io.StringIO()):
                messages = list(extract.extract(method, io.BytesIO(source), calls, options=options))
            for _, message, *_ in messages:
                found.add(message, locations=[(place, None)])
    return found


def catalogue_of(tag: str) -> Catalog:
    """The language's own, with today's sentences and no others."""
    file, catalogue = FOLDER / f"{tag}.po", Catalog(locale=tag, fuzzy=False)
    stored = pofile.read_po(io.BytesIO(file.read_bytes())) if file.exists() else catalogue
    for message in list(template())[1:]:
        old = stored.get(message.id)
        same = old is not None and old.id == message.id and not old.fuzzy
        catalogue.add(message.id, old.string if same else None, message.locations)
    return catalogue


def faults(tag: str, catalogue: Catalog) -> Iterator[str]:
    forms = {"", *table_of(tag)["forms"]}
    for message in list(catalogue)[1:]:
        english = message.id[-1] if message.pluralizable else message.id
        fields = {name for name, _ in FIELD.findall(english)}
        strings = message.string if message.pluralizable else [message.string]
        if (
            not strings
            or not all(strings)
            or (message.pluralizable and len(strings) != catalogue.num_plurals)
        ):
            yield f"not translated: {english}"
            continue
        for string in strings:
            used = FIELD.findall(string)
            # A singular may leave its number out.
            spare = {"count"} if message.pluralizable and "{count}" not in message.id[0] else set()
            if not fields - spare <= {name for name, _ in used} <= fields or re.search(
                "[{}]", FIELD.sub("", string)
            ):
                yield f"its fields differ from those of the English: {string}"
            elif any(
                form.lower() not in forms or (form and name not in card_fields()) for name, form in used
            ):
                yield f"it asks for a form that the field does not have: {string}"


def card_fields() -> set[str]:
    cards = {key.capitalize() for key in table_of("en")["cards"]}
    return cards | set(CARD_FIELDS.split())


def files_of(tag: str, catalogue: Catalog) -> dict[Path, bytes]:
    written, compiled = io.BytesIO(), io.BytesIO()
    # Dates and addresses would change the files at each run, or say nothing.
    catalogue.header_comment = "# This translation was made by a language model. Corrections are welcome."
    headers = {
        "Language": tag,
        "Plural-Forms": catalogue.plural_forms,
        "Content-Type": "text/plain; charset=utf-8",
    }
    catalogue.__class__ = type("Headed", (Catalog,), {"mime_headers": list(headers.items())})
    pofile.write_po(written, catalogue, width=110, include_lineno=False)
    mofile.write_mo(compiled, catalogue)
    sentences = {
        (m.id[0] if m.pluralizable else m.id): list(m.string) if m.pluralizable else [m.string]
        for m in list(catalogue)[1:]
        if m.string and all(m.string) and any(place.startswith("web/") for place, _ in m.locations)
    }
    return {
        FOLDER / f"{tag}.po": written.getvalue(),
        FOLDER / f"{tag}.mo": compiled.getvalue(),
        PAGE / f"{tag}.json": page_file(catalogue.plural_expr, sentences),
    }


def page_file(plural: str, sentences: dict[str, list[str]]) -> bytes:
    forms = list(map(gettext.c2py(plural), range(200)))
    return json.dumps(
        {"plurals": forms, "sentences": sentences}, ensure_ascii=False, separators=",:"
    ).encode()


def shared_files() -> dict[Path, bytes]:
    names = {tag: table_of(tag)["name"] for tag in ("en", *tags())}
    return {
        PAGE / "index.json": json.dumps(names, ensure_ascii=False).encode(),
        PAGE / "en.json": page_file("n != 1", {}),
    }


if __name__ == "__main__":
    PAGE.mkdir(exist_ok=True)
    files = shared_files()
    for tag in sys.argv[1:] or tags():
        found = list(faults(tag, catalogue := catalogue_of(tag)))
        print(*found[:40], f"{tag}: {len(found)} of {len(catalogue)} sentences need work.", sep="\n")
        files |= files_of(tag, catalogue)
    for file, content in files.items():
        file.write_bytes(content)
