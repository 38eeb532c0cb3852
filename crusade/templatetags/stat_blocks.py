"""Lays out a card's played stats as tables, with a mark and a reason for each changed number."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django import template

from crusade.engine.played_stats import Change, PlayedModel, PlayedStats, PlayedWeapon
from crusade.engine.stat_changes import MODEL_CHARACTERISTICS, WEAPON_CHARACTERISTICS
from warledger.core.stats import HEADINGS, ModelStats, WeaponProfile

register = template.Library()

MODEL_HEADINGS = ("M", "T", "Sv", "W", "Ld", "OC")
RANGED_HEADINGS = ("Range", "A", "BS", "S", "AP", "D")
MELEE_HEADINGS = ("Range", "A", "WS", "S", "AP", "D")
SOURCES = {"library": "", "list": ", from its army list", "player": ", edited"}


class Cell(NamedTuple):
    text: str
    changed: bool


class Row(NamedTuple):
    title: str
    note: str
    # Empty for a weapon with no profile.
    cells: Sequence[Cell]
    reasons: Sequence[str]


class Table(NamedTuple):
    caption: str
    headings: Sequence[str]
    rows: Sequence[Row]


@register.filter
def stat_tables(played: PlayedStats) -> list[Table]:
    ranged = [_weapon_row(weapon) for weapon in played.weapons if not weapon.profile.is_melee]
    melee = [_weapon_row(weapon) for weapon in played.weapons if weapon.profile.is_melee]
    is_all_ranged = all(row.cells for row in ranged)
    tables = [
        Table("Models", MODEL_HEADINGS, [_model_row(model) for model in played.models]),
        Table("Ranged weapons" if is_all_ranged else "Weapons", RANGED_HEADINGS, ranged),
        Table("Melee weapons", MELEE_HEADINGS, melee),
    ]
    return [table for table in tables if table.rows]


@register.filter
def stat_footnote(played: PlayedStats) -> str:
    sentences = []
    if played.edition or played.source != "library":
        edition = f"{played.edition} edition" if played.edition else "Edition not stated"
        sentences.append(f"{edition}{SOURCES[played.source]}.")
    if not played.models:
        sentences.append("This unit has no stats yet.")
    if any(weapon.is_estimate for weapon in played.weapons):
        sentences.append("A count with ~ is an estimate.")
    return " ".join(sentences)


def _model_row(model: PlayedModel) -> Row:
    stats = model.stats
    note = f"Invulnerable save {stats.invulnerable}" if stats.invulnerable else ""
    if any(change.characteristic == "invulnerable" for change in model.changes):
        note += "*"
    cells = _cells(stats, MODEL_CHARACTERISTICS, model.changes)
    return Row(stats.name, note, cells, _reasons(model.changes))


def _weapon_row(weapon: PlayedWeapon) -> Row:
    profile = weapon.profile
    about = "~" if weapon.is_estimate else ""
    gained = {change.value for change in weapon.changes if change.characteristic == "keywords"}
    notes = [f"{keyword}*" if keyword in gained else keyword for keyword in profile.keywords]
    if profile.edition:
        notes.append(f"{profile.edition} edition profile")
    cells = _cells(profile, WEAPON_CHARACTERISTICS, weapon.changes)
    if all(cell.text == "-" for cell in cells):
        cells = []
        notes.append("No profile yet")
    reasons = _reasons(weapon.changes) + _reminders(weapon)
    return Row(f"{about}{weapon.count}× {profile.title}", ", ".join(notes), cells, reasons)


def _reminders(weapon: PlayedWeapon) -> list[str]:
    """What a weapon's own honour does that none of its numbers shows."""
    honour = weapon.honour
    if honour is None:
        return []
    if len(honour.entries) < 2 and not weapon.changes:
        return [f"{honour.name}. {honour.effect}"]
    shown = {name for change in weapon.changes for name in change.because}
    return [f"{entry.name}: {entry.effect}" for entry in honour.entries if entry.name not in shown]


def _cells(
    row: ModelStats | WeaponProfile, characteristics: Iterable[str], changes: Sequence[Change]
) -> list[Cell]:
    changed = {change.characteristic for change in changes}
    return [Cell(getattr(row, name), name in changed) for name in characteristics]


def _reasons(changes: Sequence[Change]) -> list[str]:
    reasons = []
    for change in changes:
        what = change.value
        if change.characteristic in HEADINGS:
            before = f"{change.printed} → " if change.printed else ""
            what = f"{HEADINGS[change.characteristic]} {before}{change.value}"
        reasons.append(f"* {what}: {', '.join(change.because)}")
    return reasons
