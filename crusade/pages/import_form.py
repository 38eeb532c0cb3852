"""The questions that an army list's preview asks, and what it has shown of their answers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms

from crusade.engine.state import Card
from crusade.models import OrderOfBattle
from crusade.pages import fields
from crusade.services import card_matches
from crusade.services.imports import approval, listed_units, offers, opening_balances
from crusade.services.imports.listed_units import Choice
from crusade.services.imports.offers import Offer
from crusade.services.imports.plans import Plan, UnitPlan
from warledger.core.names import slugify
from warledger.ledger.writes import WriteResult
from warledger.models import NAME_LENGTH
from warledger.rosters import Roster, RosterUnit
from warledger.web.fields import name_field, number
from warledger.web.forms import ActionForm

# More than any real force has of one datasheet, and a bound on the size of the page.
CARDS_OFFERED = 20
# In the place of the card that the app matched, once the player has chosen for themselves.
CHOSEN = "chosen"


@dataclass
class Row:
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
        return [offer for offer in self.plan.offers if offer.hindrance] if self.plan else []


class PreviewForm(ActionForm):
    keep_standing = forms.BooleanField(required=False, label="Take the force’s own record too")
    shown = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def __init__(self, data: Any, force: OrderOfBattle, roster: Roster) -> None:
        super().__init__(data.copy() if data else None)
        self.force = force
        self.roster = roster
        self.rows = []
        for index, unit in enumerate(roster.units):
            asked = _questions(unit)
            self.fields |= {f"{name}-{index}": field for name, field in asked.items()}
            self.rows.append(Row(index, unit, {name: self[f"{name}-{index}"] for name in asked}))

    def clean(self) -> None:
        chosen = set()
        for row in self.rows:
            answers = self._answers(row)
            name = answers.get("datasheet")
            if not answers["take"]:
                # What was typed for a unit that is left out is hidden, and so cannot be mended.
                for field in row.fields.values():
                    self.errors.pop(field.name, None)
                continue
            if name and not listed_units.find_datasheet(self.force, self.roster, name):
                self.add_error(f"datasheet-{row.index}", "No datasheet has that name.")
            if isinstance(card := _card(answers), UUID):
                if card in chosen:
                    self.add_error(f"card-{row.index}", "Another unit of the list is that card.")
                chosen.add(card)

    def choices(self) -> list[Choice]:
        """The units ticked so far. A field in error counts as unanswered."""
        if not self.is_bound:
            return [Choice(row.index) for row in self.rows]
        self.is_valid()
        answered = [(row.index, self._answers(row)) for row in self.rows]
        return [_choice(index, answers) for index, answers in answered if answers["take"]]

    @property
    def keeps_standing(self) -> bool | None:
        return self.cleaned_data["keep_standing"] if self.is_bound else None

    def _answers(self, row: Row) -> dict[str, Any]:
        data = self.cleaned_data
        return {name: data[field.name] for name, field in row.fields.items() if field.name in data}

    def not_shown(self, plan: Plan) -> list[str]:
        """What a plan would do that the page did not say it would.

        The page says what each tick would do, so changing the ticks needs no new preview by itself.
        """
        shown = self.cleaned_data["shown"]
        return sorted(set(_digests(plan, only_ticked=True)) - set(shown)) if shown else []

    def show(self, plan: Plan) -> None:
        """Make the questions follow a plan."""
        self._set("shown", sorted(set(_digests(plan, only_ticked=False))))
        if plan.standing:
            self._set("keep_standing", plan.keeps_standing)
            self["keep_standing"].help_text = opening_balances.force_in_words(plan.standing)
        cards = approval.expected_cards(plan.before)
        listed = {slugify(card_matches.datasheet_of(unit)) for unit in self.roster.units}
        listed |= {slugify(unit.listed.profile.datasheet) for unit in plan.units}
        by_datasheet: dict[str, list[Card]] = {}
        for card in cards:
            sheet = slugify(card.profile.datasheet)
            by_datasheet.setdefault(sheet if sheet in listed else "", []).append(card)

        names = Counter(card.name for card in cards)
        for unit in plan.units:
            row = self.rows[unit.index]
            row.plan = unit
            # A unit can be any card of its datasheet, or one whose datasheet the list lacks.
            alike = by_datasheet.get(slugify(unit.listed.profile.datasheet), [])
            self._show_match(row, unit, alike + by_datasheet.get("", []))
            self._show_offers(row, unit)
            if "points" in row.fields:
                row.fields["points"].field.widget.attrs["placeholder"] = (
                    unit.listed.suggested_points
                )
            if not self.is_bound:
                self._suggest(row, unit, names)

    def _show_match(self, row: Row, unit: UnitPlan, candidates: list[Card]) -> None:
        own = [] if unit.is_new else [unit.card]
        cards = {card.id: card.name for card in own + candidates[:CARDS_OFFERED]}
        select = row.fields["card"]
        select.field.widget.choices = [("", "A new unit"), *cards.items()] if cards else []
        value = "" if unit.is_new else str(unit.card.id)
        is_chosen = unit.listed.choice.card != "match"
        self._set(select.name, value)
        self._set(row.fields["matched"].name, CHOSEN if is_chosen else value)

    def _show_offers(self, row: Row, unit: UnitPlan) -> None:
        accept = row.fields["accept"]
        accept.label = "Its Enhancement" if unit.is_new else "The list differs"
        accept.field.widget.choices = [(o.kind, str(o)) for o in unit.offers if not o.hindrance]
        self._set(accept.name, [offer.kind for offer in unit.taken])

    def _suggest(self, row: Row, unit: UnitPlan, names: Counter[str]) -> None:
        """Number the second Rhino, and show the datasheet that was picked for this name before."""
        name = row.unit.custom_name or row.unit.name
        names[name] += unit.is_new
        copy = f" {names[name]}" if unit.is_new and names[name] > 1 else ""
        self._set(row.fields["name"].name, name[: NAME_LENGTH - len(copy)] + copy)
        if "datasheet" in row.fields and (sheet := unit.listed.unit.datasheet):
            self._set(row.fields["datasheet"].name, sheet.name)

    def _set(self, name: str, value: Any) -> None:
        data: Any = self.data
        if not self.is_bound:
            self.initial = {**self.initial, name: value}
        elif isinstance(value, list):
            data.setlist(name, value)
        else:
            data[name] = value


def _questions(unit: RosterUnit) -> dict[str, forms.Field]:
    asked: dict[str, forms.Field] = {
        "take": forms.BooleanField(required=False, initial=True),
        "card": forms.UUIDField(required=False, label="It is", widget=forms.Select),
        "matched": forms.CharField(required=False, widget=forms.HiddenInput),
        "accept": forms.MultipleChoiceField(
            required=False,
            choices=[(kind, kind) for kind in offers.KINDS],
            widget=forms.CheckboxSelectMultiple,
        ),
        "name": name_field(label="Name", required=False),
    }
    if unit.datasheet is None:
        asked["datasheet"] = name_field(
            label="Its datasheet",
            required=False,
            widget=forms.TextInput({"list": "datasheets"}),
            help_text="None here has the list’s name. Pick it once, and the campaign remembers.",
        )
        asked["keywords"] = fields.keywords(
            unit.keywords, initial=unit.keywords, label="Keywords that it has"
        )
    if unit.enhancement and not (unit.enhancement_priced and unit.enhancement.points):
        asked["points"] = number(
            0,
            unit.points,
            required=False,
            label=f"Its points without {unit.enhancement.name}",
            help_text="The list gives one price for both.",
        )
    if unit.service and unit.service.has_served:
        asked["keep_record"] = forms.BooleanField(
            required=False, initial=True, label="Keep its record"
        )
    return asked


def _card(answers: dict[str, Any]) -> Any:
    """A match that the player has left alone is made again, in case the cards have changed."""
    if "card" not in answers or str(answers["card"] or "") == answers.get("matched"):
        return "match"
    return answers["card"]


def _choice(index: int, answers: dict[str, Any]) -> Choice:
    return Choice(
        index,
        card=_card(answers),
        accept=answers.get("accept", ()),
        name=answers.get("name", ""),
        datasheet=answers.get("datasheet", ""),
        keywords=answers.get("keywords"),
        points=answers.get("points"),
        keep_record=answers.get("keep_record", True),
    )


def _digests(plan: Plan, only_ticked: bool) -> Iterator[str]:
    """One for each thing that the page says, or only for those that would be done."""

    def digest(*said: object) -> str:
        return WriteResult(None).showing(*said).digest[:16]

    force = plan.before
    standing = plan.standing and opening_balances.force_in_words(plan.standing)
    yield digest(force.supply_used, force.supply_limit, force.requisition_points, standing)
    for unit in plan.units:
        # A digest leaves out ids, so a card is known by its id's digits.
        card = None if unit.is_new else unit.card.id.int
        price = unit.listed.suggested_points
        yield digest(unit.index, card, price, unit.waits, unit.record_waits, unit.record)
        by_kind = {offer.kind: offer for offer in unit.offers}
        for kind in unit.accepted if only_ticked else by_kind:
            offer = by_kind.get(kind)
            if only_ticked or not (offer and offer.hindrance):
                yield digest(unit.index, card, offer, offer and offer.hindrance)
