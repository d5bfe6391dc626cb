"""The strategy guide: its measurements, with the sentences that say what they show."""

from collections.abc import Sequence
from typing import Any, Final, Literal

from msgspec import Struct

from winter_palace.coach.guide import (
    Estimate,
    MeasuredOpening,
    MeasuredRow,
    MeasuredRule,
    MeasuredTable,
    Measurements,
)
from winter_palace.coach.wording import percent, points
from winter_palace.language.catalogue import either, marked, tr
from winter_palace.language.names import written
from winter_palace.language.narration import Narrator
from winter_palace.rules import MODERN, WINTER_PALACE, Kind, RuleSet, rule_set

WORDINGS: Final = {
    "sure_knockout": marked("Take a knockout that is certain."),
    "last_turn": marked(
        "On your last turn, keep a card that is probably the highest. If you have none, attack: with "
        "{Guard:a}, or else {Tsar:the}, or else {Knyaz:a}."
    ),
    "duel_from_strength": marked(
        "Play {Baron:a} at once if your other card is above {Knyaz:a} and likely to win. "
        "Otherwise hold him back."
    ),
    "shelter": marked(
        "Play {Freylina:a} as soon as you can, but spend your first turn on {Guard:a}, {Priest:a} or "
        "{Knyaz:a} if you have one."
    ),
    "shelter_after_spying": marked(
        "Play {Freylina:a} as soon as you can, but spend your first turn on {Spy:a} or {Priest:a} if you "
        "have one."
    ),
    "shed_seen_card": marked("Once someone has seen your card, play it, unless it is {Guard:a}."),
    "low_card_first": marked(
        "Keep the higher card. But keep {Guard:a} rather than {Priest:a}, and early on rather than {Knyaz:a}."
    ),
    "high_card_kept": marked("Keep the higher card, but keep {Guard:a} rather than {Priest:a}."),
    "aim_at_open_seat": marked(
        "Aim at an opponent who is not protected, and never look at a card that you know."
    ),
    "name_own_card": marked(
        "Until the last few cards, with no guess of 40% or better, have your {Guard} name the card that you "
        "keep. The others will cross it off."
    ),
    "name_high_card": marked(
        "People keep high cards, so name the card with the most value unseen: two fives make ten. Pass over "
        "one that has been named in vain."
    ),
    "choose_target": marked(
        "Aim at whoever has had the most turns to improve their card, or else at whoever moved last. With "
        "{Baron:a}, do the opposite."
    ),
}
_EXAMPLE_NAMES: Final = ("You", "Athos", "Porthos", "Aramis")


class Opening(Struct):
    play: int
    keep: int
    how: str
    """Such as "naming the Knyaz", or nothing."""
    cost: Estimate | None


class ChartRow(Struct):
    label: str
    card: int | None
    values: list[Estimate | None]


class GuideChart(Struct):
    key: str
    title: str
    finding: str
    meaning: str
    unit: Literal["percent", "points"]
    series: list[str]
    rows: list[ChartRow]


class TableGuide(Struct):
    rules: str
    seats: int
    openings: list[Opening]
    charts: list[GuideChart]


class RuleOfThumb(Struct):
    text: str
    worth: Estimate
    example: dict[str, Any]
    moral: str
    """What the example shows."""


class Guide(Struct):
    weights: str
    rounds: int
    win_rate: Estimate
    """Of one edition's rules of thumb."""
    rules_of_thumb: list[RuleOfThumb]
    tables: list[TableGuide]


def guide(found: Measurements, rules: RuleSet = WINTER_PALACE, familiar: bool = False) -> Guide:
    """With the rules of thumb of the edition that `rules` belongs to."""
    box = MODERN if rules.extra_tokens else WINTER_PALACE
    edition, voice = (
        found.editions[box.name],
        Narrator(box, [*map(written, _EXAMPLE_NAMES)], 0, familiar=familiar),
    )
    thumb = [_rule(rule, voice) for rule in edition.rules_of_thumb]
    return Guide(
        found.weights, found.rounds, edition.win_rate, thumb, [worded(t, familiar) for t in found.tables]
    )


def _rule(rule: MeasuredRule, voice: Narrator) -> RuleOfThumb:
    better, worse = (voice.label(0, move.move) for move in rule.moves)
    moral = tr(
        "“{better}” beats “{worse}” by {points}.", better=better, worse=worse, points=points(rule.loss)
    )
    return RuleOfThumb(voice.filled(WORDINGS[rule.name]), rule.worth, rule.example, moral)


def worded(table: MeasuredTable, familiar: bool = False) -> TableGuide:
    voice = Narrator(rule_set(table.rules), (), familiar=familiar)
    charts = [_chart(key, _labelled(rows, voice), table, voice) for key, rows in table.charts.items()]
    return TableGuide(table.rules, table.seats, [_opening(each, voice) for each in table.openings], charts)


def _opening(found: MeasuredOpening, voice: Narrator) -> Opening:
    how = ""
    if found.guess is not None:
        how = tr("naming {card:the}", card=voice.named(found.guess))
    elif found.on_self is not None:
        how = tr("on yourself") if found.on_self else tr("on an opponent")
    return Opening(found.play, found.keep, how, found.cost)


def _labelled(rows: Sequence[MeasuredRow], voice: Narrator) -> list[ChartRow]:
    places = tr("First"), tr("Second"), tr("Third"), tr("Fourth"), tr("Fifth"), tr("Sixth")
    return [
        ChartRow(places[at] if card is None else voice.title(card), card, values)
        for at, (card, values) in enumerate(rows)
    ]


def _chart(key: str, rows: list[ChartRow], table: MeasuredTable, voice: Narrator) -> GuideChart:
    halves, spies = [tr("First half of the deck"), tr("Second half")], voice.rules.value(Kind.SPY) is not None

    def chart(title: str, finding: str, meaning: str) -> GuideChart:
        unit: Literal["percent", "points"] = "points" if key in ("baron", "tsaritsa", "spy") else "percent"
        series = halves if len(rows[0].values) > 1 else [tr("Worth")]
        return GuideChart(key, title, finding, meaning, unit, series, rows)

    worth = (
        tr("The share of the round’s tokens, the Spy’s included.")
        if spies
        else tr("The chance of winning the round.")
    )
    match key:
        case "seats":
            return chart(tr("What each place in the turn order is worth"), _extremes(rows), worth)
        case "dealt":
            return chart(tr("What each card is worth when it is dealt"), _extremes(rows), worth)
        case "guesses":
            meaning = tr(
                "How often a guess hits an opponent whose card you have not seen, while you have seen no "
                "copy of the card that you name."
            )
            return chart(voice.filled("What {Guard:a} should name"), _by_half(*_highest(rows, 2)), meaning)
        case "baron":
            meaning = voice.filled(
                "The points gained by playing {Baron:the} rather than the card shown. Beside {Tsarevna:the} "
                "you have no choice."
            )
            return chart(voice.filled("Beside which cards {Baron:a} pays"), _by_half(*_paying(rows)), meaning)
        case "tsaritsa":
            meaning = voice.filled(
                "The points gained by playing {Tsaritsa:the}, when you need not, rather than the card shown."
            )
            return chart(
                voice.filled("Beside which cards to bluff with {Tsaritsa:the}"),
                _by_half(*_paying(rows)),
                meaning,
            )
        case "spy":
            taken, own = map(percent, table.spy or (0, 0))
            finding = tr(
                "The Spy’s token is taken in {taken} of rounds. "
                "Whoever is dealt a Spy takes it {own} of the time.",
                taken=taken,
                own=own,
            )
            meaning = voice.filled(
                "The points gained by playing your first {Spy} rather than the card shown."
            )
            return chart(voice.filled("What {Spy:the} is worth"), finding, meaning)
    meaning = tr("How often Imperial keeps a card, when it is among a Chancellor’s three.")
    return chart(voice.filled("What {Chancellor:a} should keep"), _by_half(*_highest(rows, 3)), meaning)


def _mean(row: ChartRow, series: int = 0) -> float:
    value = row.values[series]
    return -1 if value is None else value.mean


def _any_of(rows: Sequence[ChartRow]) -> str:
    return either([row.label for row in sorted(rows, key=lambda row: row.card or 0)]) if rows else tr("none")


def _extremes(rows: Sequence[ChartRow]) -> str:
    """The best rows and the worst, each with those that cannot be told from it."""
    best, worst = (
        _any_of([row for row in rows if (own := row.values[0]) and abs(own.mean - _mean(end)) <= own.margin])
        for end in (max(rows, key=_mean), min(rows, key=_mean))
    )
    return tr("Best: {best}. Worst: {worst}.", best=best, worst=worst)


def _highest(rows: Sequence[ChartRow], count: int) -> list[str]:
    return [_any_of(sorted(rows, key=lambda row: -_mean(row, half))[:count]) for half in (0, 1)]


def _paying(rows: Sequence[ChartRow]) -> list[str]:
    """Beside which cards the gain is clearly above nothing."""
    return [
        _any_of([row for row in rows if (gain := row.values[half]) and gain.mean > max(gain.margin, 0.002)])
        for half in (0, 1)
    ]


def _by_half(early: str, late: str) -> str:
    if early == late:
        return tr("Early or late: {cards}.", cards=early)
    return tr("Early on: {early}. Later: {late}.", early=early, late=late)
