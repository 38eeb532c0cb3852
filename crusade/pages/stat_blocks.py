"""Editing a card's stats, weapon profiles and abilities."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from crusade.engine.held_weapons import WeaponIndex
from crusade.models import CrusadeCard
from crusade.pages import lookups
from crusade.services import stat_block_edits, stat_blocks
from crusade.services.stat_block_edits import CHARACTERISTICS, version_of
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.core.stats import (
    CHARACTERISTIC_LENGTH,
    EDITIONS,
    HEADINGS,
    MOST_ABILITIES,
    MOST_MODELS,
    MOST_WEAPONS,
    ModelStats,
    StatBlock,
    WeaponProfile,
)
from warledger.web.fields import LinesField, NameField, name_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit, submit_button
from warledger.web.value_forms import Group, WordsField

# The field that names a row, in each of a stat block's lists.
NAMES = {"stats": "name", "weapon_profiles": "weapon"}
MOST_ROWS = {"stats": MOST_MODELS, "weapon_profiles": MOST_WEAPONS}
KEYWORDS_LENGTH = 1000


@dataclass
class Row:
    """The fields of one model's stats, or of one weapon profile."""

    part: str
    prefix: str
    # None for the empty row that adds one.
    stored: ModelStats | WeaponProfile | None
    fields: list[str]


class StatBlockForm(ActionForm):
    """It sends the whole stat block, so it still means the same once the stored one has changed."""

    edition = forms.ChoiceField(
        choices=[*((edition, edition) for edition in EDITIONS), ("", "Not stated")],
        required=False,
        help_text="Only a label on the card. Changing it changes no stats.",
    )
    abilities = LinesField(MOST_ABILITIES, help_text="By name, one to a line.")
    version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, card: CrusadeCard, block: StatBlock) -> None:
        self.stored_version = version_of(block)
        initial = {
            "edition": block.edition,
            "abilities": block.abilities,
            "version": self.stored_version,
        }
        super().__init__(data, initial=initial)
        self.weapon_index = WeaponIndex(block)
        held = self.weapon_index.held(
            card.weapons, card.weapon_counts, card.wargear, card.model_count
        )
        self.held = {weapon.key for weapon in held}
        unknown = [
            weapon.profiles[0] for weapon in held if weapon.key not in self.weapon_index.profiles
        ]
        self.rows = {
            "stats": self._add_rows("stats", [*block.stats] or [ModelStats(name=card.datasheet)]),
            "weapon_profiles": self._add_rows(
                "weapon_profiles", [*block.weapon_profiles, *unknown]
            ),
        }

    def _add_rows(self, part: str, stored: list[Any]) -> list[Row]:
        """One for each stored row and one more, or as many as the page had that was sent."""
        rows = []
        for index in range(MOST_ROWS[part]):
            prefix = f"{part}-{index}-"
            if index > len(stored) and prefix + NAMES[part] not in self.data:
                break
            row = stored[index] if index < len(stored) else None
            fields = _row_fields(part)
            for name, field in fields.items():
                field.initial = getattr(row, name, None)
                self.fields[prefix + name] = field
            rows.append(Row(part, prefix, row, list(fields)))
        return rows

    @property
    def layout(self) -> list[Any]:
        models = [self._group(row, "Add a model") for row in self.rows["stats"]]
        models[0].starts_open = True
        weapons = []
        others = []
        for row in self.rows["weapon_profiles"]:
            group = self._group(row, "Add a weapon profile")
            if self._is_an_option(row):
                others.append(group)
            else:
                weapons.append(group)
        if others:
            weapons.append(Group("Weapons that this unit does not carry", others))
        return [*models, *weapons, self["abilities"], self["edition"]]

    def _is_an_option(self, row: Row) -> bool:
        if not (self.held and isinstance(row.stored, WeaponProfile)):
            return False
        return self.weapon_index.key_of(row.stored.weapon) not in self.held

    def _group(self, row: Row, title_if_new: str) -> Group:
        fields = [self[row.prefix + name] for name in row.fields]
        if row.stored is None:
            fields.pop()  # There is nothing to remove.
        return Group(row.stored.title if row.stored else title_if_new, fields)

    def _typed(self, row: Row) -> dict[str, Any]:
        return {name: self.cleaned_data.get(row.prefix + name) for name in row.fields}

    def _rows_to_keep(self, part: str) -> list[Row]:
        """Not those that are removed, nor those with nothing but a name."""
        kept = []
        for row in self.rows[part]:
            typed = self._typed(row)
            has_values = any(typed[name] not in ("", "-") for name in CHARACTERISTICS[part])
            if (has_values or typed.get("keywords")) and not typed["remove"]:
                kept.append(row)
        return kept

    def clean(self) -> None:
        for part, name in NAMES.items():
            for row in self._rows_to_keep(part):
                if self._typed(row)[name] == "":
                    self.add_error(row.prefix + name, "Give it a name, or remove it.")

    @property
    def parts(self) -> dict[str, Any]:
        parts = {name: self.cleaned_data[name] for name in ("edition", "abilities")}
        for part in NAMES:
            parts[part] = [self._typed(row) for row in self._rows_to_keep(part)]
            for typed in parts[part]:
                del typed["remove"]
        return parts

    def refuse(self, refusal: Refused, role: Role | None) -> None:
        fields = [self._field_at(problem.field) for problem in refusal.problems]
        if all(fields):
            for field, problem in zip(fields, refusal.problems, strict=True):
                self.add_error(field, problem.message)
            return
        super().refuse(refusal, role)
        if self.has_error("__all__", "edit-conflict"):
            self.add_error(
                None, "What you typed is below. Save again to replace their version with yours."
            )
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["version"] = self.stored_version

    def _field_at(self, path: str) -> str | None:
        match path.split("."):
            case [part, index, name, *_] if part in NAMES:
                return self._rows_to_keep(part)[int(index)].prefix + name
        return None


def _row_fields(part: str) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {NAMES[part]: name_field(required=False, label="Name")}
    for name in CHARACTERISTICS[part]:
        fields[name] = NameField(
            max_length=CHARACTERISTIC_LENGTH,
            required=False,
            label=HEADINGS[name],
            widget=forms.TextInput({"class": "characteristic", "autocomplete": "off"}),
        )
    if part == "stats":
        fields["invulnerable"].widget = forms.TextInput()
        fields["invulnerable"].help_text = "If it has one, such as 4+."
    else:
        fields["weapon"].help_text = "The card shows it if the unit holds a weapon of this name."
        fields["keywords"] = WordsField(
            max_length=KEYWORDS_LENGTH,
            required=False,
            label="Keywords",
            help_text="Separated by commas.",
        )
        fields["mode"] = name_field(
            required=False, label="Mode", help_text="If it has several, such as Supercharge."
        )
    fields["remove"] = forms.BooleanField(required=False, label="Remove it")
    return fields


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    form = StatBlockForm(posted(request), card, stat_blocks.shown([card])[card.pk])

    def save() -> Done:
        stat_block_edits.edit(
            actor=Actor.of(request),
            card=card,
            parts=form.parts,
            version=form.cleaned_data["version"] or None,
            options=form.write_options,
        )
        return Done(card.get_absolute_url(), "Saved.")

    return submit(request, form, save, role) or page(
        request,
        "crusade/stat_block_edit.html",
        role,
        form=form,
        card=card,
        back=card,
        title="Edit the stats",
        lead="Type them as the datasheet prints them. The card adds honours and scars by itself, "
        "and its points stay as they are.",
        submit="Save",
    )


@require_POST
def reset(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, _ = lookups.require_own_card(request, pk)

    def act() -> Done:
        stat_block_edits.reset(actor=Actor.of(request), card=card)
        return Done(card.get_absolute_url(), "The card shows its datasheet’s stats again.")

    return submit_button(request, act, card.get_absolute_url())
