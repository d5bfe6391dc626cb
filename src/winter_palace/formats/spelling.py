"""A round as people write it: cards by name, numbers in quotes, any case; and its errors in plain words."""

import json
import re
from collections.abc import Iterator
from typing import Any, Final, TypeVar

import msgspec
from msgspec.inspect import BoolType, IntType, StrType, StructType, Type, UnionType, VarTupleType, type_info

from winter_palace.formats.framing import BadRecordError
from winter_palace.language.cards import CardName, kinds_called
from winter_palace.language.catalogue import either, marked, tr, with_thousands
from winter_palace.language.errors import in_move
from winter_palace.rules import Kind, RuleSet, rule_set

_Struct = TypeVar("_Struct", bound=msgspec.Struct)

_CARD_FIELDS: Final = frozenset(
    {"deck", "card", "guess", "keep", "under", "dealt", "aside", "drew", "saw", "discarded", "redrew"}
)
_TYPES: Final[dict[type[Type], tuple[type, str]]] = {
    IntType: (int, marked("{field} must be a whole number, not {found}")),
    StrType: (str, marked("{field} must be text in quotes, not {found}")),
    VarTupleType: (list, marked("{field} must be a list in [ ], not {found}")),
    StructType: (dict, marked("{field} must be written in {braces}, not {found}")),
    BoolType: (bool, marked("{field} must be true or false, not {found}")),
}
_OTHER_PRINTINGS: Final = {
    "soldier": Kind.GUARD,
    "clown": Kind.PRIEST,
    "knight": Kind.BARON,
    "handmaiden": Kind.FREYLINA,
    "priestess": Kind.FREYLINA,
    "wizard": Kind.KNYAZ,
    "general": Kind.TSAR,
    "minister": Kind.TSARITSA,
}
"""The first, Japanese edition's names, and one that people often write."""


def rules_named(name: str) -> RuleSet:
    """The rule set, for `"Classic"` and `"Winter Palace"` too."""
    return rule_set(re.sub(r"[\s_]+", "-", name.strip().lower()))


def with_card_values(fields: dict[str, Any], rules: RuleSet) -> dict[str, Any]:
    """A round's fields and its moves', with each card that is given by our name or the box's as its value."""
    valued, moves = _valued(fields, rules), fields.get("moves")
    if isinstance(moves, list):
        valued["moves"] = [
            _valued(lowered(move), rules, index) if isinstance(move, dict) else move
            for index, move in enumerate(moves)
        ]
    return valued


def as_struct(fields: dict[str, Any], kind: type[_Struct]) -> _Struct:
    """The fields with their types checked. `"3"` and `3.0` count as 3."""
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError:
        raise BadRecordError(
            _mismatch(fields, type_info(kind), tr("it")) or tr("it cannot be read")
        ) from None


def given_fields(read: msgspec.Struct) -> dict[str, Any]:
    """The fields of a round that are not null, but for its format and its rules."""
    fields = msgspec.structs.asdict(read)
    return {name: v for name, v in fields.items() if v is not None and name not in ("format", "rules")}


def check_entries(round_: object, seats: int) -> None:
    """Of the fields that a record, notes or a request may have for each seat."""
    for name in ("kinds", "tokens", "knockouts", "attacks"):
        if (found := len(getattr(round_, name, None) or ())) not in (0, seats):
            fields = {"field": name, "seats": seats, "found": found}
            raise BadRecordError(
                tr("`{field}` needs an entry for each of the {seats} seats, not {found}", **fields)
            )


def lowered(fields: dict[str, Any]) -> dict[str, Any]:
    """With names in lower case. One that is spelled so wins over one that differs only in case."""
    return {name.strip().lower(): value for name, value in fields.items()} | fields


def _valued(fields: dict[str, Any], rules: RuleSet, move: int | None = None) -> dict[str, Any]:
    def value(written: object, field: str) -> object:
        if not isinstance(written, str):
            return written
        word = written.strip().lower()
        if re.fullmatch(r"[-\d.]*", word):
            return word or None
        word = word.removeprefix("the ")
        kinds = [_OTHER_PRINTINGS[word]] if word in _OTHER_PRINTINGS else kinds_called(word)
        meant = [card for card in rules.cards.values() if card.kind in kinds]
        if len(meant) == 1:
            return meant[0].value
        if meant:
            names = either([f"{CardName(card.kind, False)} ({card.value})" for card in meant])
            said = marked("`{field}` has {found}, which could be the {cards}: write its number")
        else:
            both = (
                [f"{CardName(c.kind, False, box)}" for box in (False, True)] for c in rules.cards.values()
            )
            names = ", ".join("/".join(dict.fromkeys(pair)) for pair in both)
            said = marked("`{field}` has {found}, which is no card of the {rules} rules: write {cards}")
        cause = tr(said, field=field, found=_shown(written), cards=names, rules=rules.name)
        raise BadRecordError(cause if move is None else in_move(move, cause))

    valued = dict(fields)
    for field in sorted(_CARD_FIELDS.intersection(fields)):
        written = fields[field]
        valued[field] = (
            [value(c, field) for c in written] if isinstance(written, list) else value(written, field)
        )
    return valued


def _mismatch(found: Any, wanted: Type, subject: str) -> str | None:
    """What is wrong with a value, said for people, who count from 1. `None` if nothing is."""
    if isinstance(wanted, UnionType):
        # Of several types, a list is held to the one that is a list, and anything else to the first.
        lists = [kind for kind in wanted.types if isinstance(kind, VarTupleType) and isinstance(found, list)]
        return None if found is None else _mismatch(found, (*lists, *wanted.types)[0], subject)
    if type(wanted) not in _TYPES:
        return None
    kind, words = _TYPES[type(wanted)]
    try:
        found = msgspec.convert(found, kind, strict=False)
    except msgspec.ValidationError:
        return tr(words, field=subject, found=_shown(found), braces="{ }")
    if isinstance(wanted, IntType) and wanted.ge is not None and wanted.le is not None:
        fields = {"field": subject, "lowest": wanted.ge, "highest": with_thousands(wanted.le)}
        return (
            None
            if wanted.ge <= found <= wanted.le
            else tr("{field} must be from {lowest} to {highest}", **fields)
        )
    return next(filter(None, _inner_mismatches(found, wanted, subject)), None)


def _inner_mismatches(found: Any, wanted: Type, subject: str) -> Iterator[str | None]:
    if isinstance(wanted, VarTupleType):
        for number, entry in enumerate(found, 1):
            if subject != "`moves`":
                yield _mismatch(
                    entry, wanted.item_type, tr("entry {number} of {field}", number=number, field=subject)
                )
            elif wrong := _mismatch(entry, wanted.item_type, tr("it")):
                yield in_move(number - 1, wrong)
    elif isinstance(wanted, StructType):
        for field in wanted.fields:
            if field.name in found:
                yield _mismatch(found[field.name], field.type, f"`{field.name}`")
            elif field.required:
                yield tr("`{field}` is missing", field=field.name)
        try:
            msgspec.convert(found, wanted.cls, strict=False)
        except msgspec.ValidationError as error:  # the type's own check, in its own words
            yield str(error)


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return tr("a list") if isinstance(value, list) else tr("something in {braces}", braces="{ }")
    written = json.dumps(value, ensure_ascii=False)
    return written if len(written) <= 30 else f"{written[:27]}..."
