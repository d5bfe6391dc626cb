"""Sentences in the language of whoever is being answered. English is in the source."""

import gettext
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, Final

FOLDER: Final = Path(__file__).with_name("translations")
_language: Final = ContextVar("language", default="en")


def language() -> str:
    return _language.get()


@cache
def languages() -> tuple[str, ...]:
    """English first."""
    return ("en", *sorted(file.stem for file in FOLDER.glob("*.mo")))


def preferred(accepted: str) -> str:
    """The first that we have of the languages in an `Accept-Language` header, by their weights."""
    wishes = re.findall(r"([a-z]+)[\w-]*(?:\s*;\s*q=([01](?:\.\d+)?))?", accepted.lower())
    ranked = sorted(wishes, key=lambda wish: -float(wish[1] or 1))
    return next((tag for tag, weight in ranked if tag in languages() and float(weight or 1)), "en")


@contextmanager
def speaking(tag: str) -> Iterator[None]:
    """Every sentence made within is in that language."""
    before = _language.set(tag)
    try:
        yield
    finally:
        _language.reset(before)


@cache
def catalogue(tag: str) -> gettext.NullTranslations:
    if tag == "en":
        return gettext.NullTranslations()
    with (FOLDER / f"{tag}.mo").open("rb") as compiled:
        return gettext.GNUTranslations(compiled)


@cache
def table_of(tag: str) -> dict[str, Any]:
    """A language's own name, its decimal mark, and the forms of each card's two names."""
    return tomllib.loads((FOLDER / f"{tag}.toml").read_text(encoding="utf-8"))


def tr(sentence: str, /, **fields: object) -> str:
    """An English sentence, translated, with its named fields filled in."""
    return catalogue(language()).gettext(sentence).format_map(fields)


def trn(one: str, several: str, count: int, /, **fields: object) -> str:
    """The same for a sentence that depends on the field `count`."""
    return catalogue(language()).ngettext(one, several, count).format(count=count, **fields)


def marked(sentence: str) -> str:
    """Puts a sentence in the catalogues, for `tr` to translate later."""
    return sentence


def listed(names: Sequence[str]) -> str:
    *others, last = names
    return tr(_joining(last, "{others} and {last}"), others=", ".join(others), last=last) if others else last


def either(names: Sequence[str]) -> str:
    *others, last = names
    return tr(_joining(last, "{others} or {last}"), others=", ".join(others), last=last) if others else last


def _joining(word: str, sentence: str) -> str:
    """A conjunction may change with the sound that follows it, as the Spanish y does."""
    start, changed = table_of(language()).get("before", {}).get(sentence, ("", sentence))
    return str(changed) if re.match(start, word, re.IGNORECASE) else sentence


def labelled(label: str, text: str) -> str:
    """Languages differ in how they set a colon."""
    return tr("{label}: {text}", label=label, text=text)


def with_thousands(number: int) -> str:
    """With its thousands set apart."""
    return f"{number:,}" if language() == "en" else f"{number:,}".replace(",", "\N{NO-BREAK SPACE}")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
