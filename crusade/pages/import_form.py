"""The questions that the preview of an army list asks about each unit."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID

from django import forms

from crusade.engine.state import Card
from crusade.models import OrderOfBattle
from crusade.pages import fields, import_digests
from crusade.services import card_matches
from crusade.services.imports import approval, listed_units, offers
from crusade.services.imports.listed_units import Choice
from crusade.services.imports.offers import Offer
from crusade.services.imports.opening_balances import describe_force_balance
from crusade.services.imports.plans import Plan
from crusade.services.imports.unit_plans import UnitPlan
from warledger.core.names import slugify
from warledger.models import NAME_LENGTH
from warledger.rosters import Roster, RosterUnit
from warledger.web.fields import name_field, number
from warledger.web.forms import ActionForm

# More than any real force has of one datasheet, and a bound on the size of the page.
CARDS_OFFERED = 20
# A row's hidden `matched` field holds the card that the app matched, or this if the player chose.
CHOSEN = "chosen"


@dataclass
class UnitRow:
    index: int
    unit: RosterUnit
    fields: dict[str, forms.BoundField]
    # None for a unit that is not ticked.
    plan: UnitPlan | None = None

    @property
    def errors(self) -> list[str]:
        return [str(error) for field in self.fields.values() for error in field.errors]

    @property
    def barred(self) -> list[Offer]:
        """The changes that the rules would refuse."""
        if self.plan is None:
            return []
        return [offer for offer in self.plan.offers if offer.hindrance]


class PreviewForm(ActionForm):
    """Its `choices` make a plan, and `show` then sets its fields from that plan."""

    keep_standing = forms.BooleanField(
        required=False, label="Also import the force’s RP, Supply Limit and results"
    )
    shown = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def __init__(self, data: Any, force: OrderOfBattle, roster: Roster) -> None:
        super().__init__(data.copy() if data else None)
        self.force = force
        self.roster = roster
        self.rows = [self._add_row(index, unit) for index, unit in enumerate(roster.units)]

    def _add_row(self, index: int, unit: RosterUnit) -> UnitRow:
        bound_fields = {}
        for question, field in _questions(unit).items():
            name = f"{question}-{index}"
            self.fields[name] = field
            bound_fields[question] = self[name]
        return UnitRow(index, unit, bound_fields)

    def clean(self) -> None:
        chosen_cards = set()
        for row in self.rows:
            answers = self._answers(row)
            if not answers["take"]:
                # The fields of a unit that is left out are hidden, and so cannot be mended.
                for field in row.fields.values():
                    self.errors.pop(field.name, None)
                continue

            datasheet = answers.get("datasheet")
            if datasheet and not listed_units.find_datasheet(self.force, self.roster, datasheet):
                self.add_error(f"datasheet-{row.index}", "No datasheet has that name.")

            card = _chosen_card(answers)
            if isinstance(card, UUID):
                if card in chosen_cards:
                    self.add_error(f"card-{row.index}", "Another unit of the list is that card.")
                chosen_cards.add(card)

    def choices(self) -> list[Choice]:
        """The units ticked so far. A field in error counts as unanswered."""
        if not self.is_bound:
            return [Choice(row.index) for row in self.rows]
        self.is_valid()  # to fill `cleaned_data`, with errors or without
        choices = []
        for row in self.rows:
            answers = self._answers(row)
            if answers["take"]:
                choices.append(_choice(row.index, answers))
        return choices

    @property
    def keeps_standing(self) -> bool | None:
        return self.cleaned_data["keep_standing"] if self.is_bound else None

    def _answers(self, row: UnitRow) -> dict[str, Any]:
        return {
            question: self.cleaned_data[field.name]
            for question, field in row.fields.items()
            if field.name in self.cleaned_data
        }

    def not_shown(self, plan: Plan) -> list[str]:
        """The digests of what a plan would do that the page did not show."""
        shown = self.cleaned_data["shown"]
        if not shown:
            return []
        return sorted(import_digests.of_what_is_done(plan) - set(shown))

    def show(self, plan: Plan) -> None:
        """Set the fields, their choices and their hints from a plan."""
        self._set("shown", sorted(import_digests.of_what_is_shown(plan)))
        if plan.standing:
            self._set("keep_standing", plan.keeps_standing)
            self["keep_standing"].help_text = describe_force_balance(plan.standing)

        cards = approval.expected_cards(plan.before)
        candidates = _Candidates(cards, self.roster, plan)
        names_in_use = Counter(card.name for card in cards)
        for unit in plan.units:
            row = self.rows[unit.index]
            row.plan = unit
            self._show_match(row, unit, candidates.for_unit(unit))
            self._show_offers(row, unit)
            if points := row.fields.get("points"):
                points.field.widget.attrs["placeholder"] = unit.listed.suggested_points
            if not self.is_bound:
                self._suggest_name(row, unit, names_in_use)
                self._suggest_datasheet(row, unit)

    def _show_match(self, row: UnitRow, unit: UnitPlan, candidates: list[Card]) -> None:
        cards = candidates if unit.is_new else [unit.card, *candidates]
        names = {card.id: card.name for card in cards}
        select = row.fields["card"]
        select.field.widget.choices = [("", "A new unit"), *names.items()] if names else []

        card_id = "" if unit.is_new else str(unit.card.id)
        is_chosen = unit.listed.choice.card != "match"
        self._set(select.name, card_id)
        self._set(row.fields["matched"].name, CHOSEN if is_chosen else card_id)

    def _show_offers(self, row: UnitRow, unit: UnitPlan) -> None:
        accept = row.fields["accept"]
        accept.label = "Its Enhancement" if unit.is_new else "The list differs"
        accept.field.widget.choices = [
            (offer.kind, str(offer)) for offer in unit.offers if not offer.hindrance
        ]
        self._set(accept.name, [offer.kind for offer in unit.taken])

    def _suggest_name(self, row: UnitRow, unit: UnitPlan, names_in_use: Counter[str]) -> None:
        """The second Rhino is `Rhino 2`. A new unit is counted into `names_in_use`."""
        name = row.unit.custom_name or row.unit.name
        suffix = ""
        if unit.is_new:
            names_in_use[name] += 1
            if names_in_use[name] > 1:
                suffix = f" {names_in_use[name]}"
        self._set(row.fields["name"].name, name[: NAME_LENGTH - len(suffix)] + suffix)

    def _suggest_datasheet(self, row: UnitRow, unit: UnitPlan) -> None:
        """Show the datasheet that was picked for this name before."""
        datasheet = unit.listed.unit.datasheet
        if datasheet and "datasheet" in row.fields:
            self._set(row.fields["datasheet"].name, datasheet.name)

    def _set(self, name: str, value: Any) -> None:
        """Make a field show a value, whether the form is bound or not."""
        data: Any = self.data
        if not self.is_bound:
            self.initial = {**self.initial, name: value}
        elif isinstance(value, list):
            data.setlist(name, value)
        else:
            data[name] = value


class _Candidates:
    """A unit can be any card of its datasheet, or any card whose datasheet the list lacks."""

    def __init__(self, cards: Sequence[Card], roster: Roster, plan: Plan) -> None:
        in_the_list = {slugify(card_matches.datasheet_name(unit)) for unit in roster.units}
        in_the_list |= {slugify(unit.listed.profile.datasheet) for unit in plan.units}
        self._by_datasheet: defaultdict[str, list[Card]] = defaultdict(list)
        self._others: list[Card] = []
        for card in cards:
            datasheet = slugify(card.profile.datasheet)
            if datasheet and datasheet in in_the_list:
                self._by_datasheet[datasheet].append(card)
            else:
                self._others.append(card)

    def for_unit(self, unit: UnitPlan) -> list[Card]:
        alike = self._by_datasheet[slugify(unit.listed.profile.datasheet)]
        return (alike + self._others)[:CARDS_OFFERED]


def _questions(unit: RosterUnit) -> dict[str, forms.Field]:
    questions: dict[str, forms.Field] = {
        "take": forms.BooleanField(required=False, initial=True),
        "card": forms.UUIDField(required=False, label="Its Crusade card", widget=forms.Select),
        "matched": forms.CharField(required=False, widget=forms.HiddenInput),
        "accept": forms.MultipleChoiceField(
            required=False,
            choices=[(kind, kind) for kind in offers.KINDS],
            widget=forms.CheckboxSelectMultiple,
        ),
        "name": name_field(label="Name", required=False),
    }
    if unit.datasheet is None:
        questions["datasheet"] = name_field(
            label="Its datasheet",
            required=False,
            widget=forms.TextInput({"list": "datasheets"}),
            help_text="No datasheet has this name. Choose the right one, and it is remembered.",
        )
        questions["keywords"] = fields.keywords(
            unit.keywords, initial=unit.keywords, label="Keywords that it has"
        )
    if unit.enhancement and not (unit.enhancement_priced and unit.enhancement.points):
        questions["points"] = number(
            0,
            unit.points,
            required=False,
            label=f"Its points without {unit.enhancement.name}",
            help_text="The list gives one price for both.",
        )
    if unit.service and unit.service.has_served:
        questions["keep_record"] = forms.BooleanField(
            required=False, initial=True, label="Import its XP, honours and scars"
        )
    return questions


def _chosen_card(answers: dict[str, Any]) -> UUID | Literal["match"] | None:
    """A match that the player has left alone is made again, in case the cards have changed."""
    if "card" not in answers:
        return "match"
    card: UUID | None = answers["card"]
    is_left_alone = str(card or "") == answers.get("matched")
    return "match" if is_left_alone else card


def _choice(index: int, answers: dict[str, Any]) -> Choice:
    return Choice(
        index,
        card=_chosen_card(answers),
        accept=answers.get("accept", ()),
        name=answers.get("name", ""),
        datasheet=answers.get("datasheet", ""),
        keywords=answers.get("keywords"),
        points=answers.get("points"),
        keep_record=answers.get("keep_record", True),
    )
