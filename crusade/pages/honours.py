from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from crusade.engine import facts, honours
from crusade.engine.state import Card, Force
from crusade.models import CrusadeCard
from crusade.pages import fields, lookups
from crusade.services import honours as choices
from crusade.services import ledger
from warledger.access import Actor
from warledger.campaigns.pages.corrections import being_corrected, corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.fields import described, name_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit_button


def _as_typed(earlier: facts.CardFact | None, kind: str) -> dict[str, Any]:
    if not (isinstance(earlier, facts.HonourTaken) and earlier.pick.kind == kind):
        return {}
    dice = dict(zip(("first", "second"), getattr(earlier.pick, "rolls", None) or (), strict=False))
    return dict(earlier.pick) | dice | {"replaces": earlier.replaces, "chosen": earlier.chosen}


class PickForm(ActionForm):
    """One kind of honour. The page shows the three side by side, each with its own button."""

    kind = ""

    def __init__(
        self, data: Any, force: Force, card: Card, typed_dice: bool, earlier: facts.CardFact | None
    ) -> None:
        own = data if data and data.get("kind") == self.kind else None
        super().__init__(own, prefix=self.kind, initial=_as_typed(earlier, self.kind))
        self.force, self.card, self.typed_dice = force, card, typed_dice or earlier is not None
        self.may_choose = force.rules.honours.may_choose
        self.unavailable = self.ask()
        if len(card.honours) >= card.most_honours:
            self.fields["replaces"] = forms.TypedChoiceField(
                label="Honour to drop, as the card is full",
                choices=[(honour.id, honour.name) for honour in card.honours],
                coerce=UUID,
            )
        if earlier:
            self.change_the_past(earlier.id)

    @property
    def chosen(self) -> bool:
        return bool(self.cleaned_data.get("chosen"))

    def ask_for_dice(self, **labels: str) -> None:
        if self.typed_dice or self.may_choose:
            for name, label in labels.items():
                self.fields[name] = fields.die(label=label)
            self.fields[name].help_text = "Empty: the app rolls."
        if self.may_choose:
            self.fields["chosen"] = forms.BooleanField(
                required=False, label="I chose from the table, and did not roll"
            )

    def ask(self) -> str:
        """Add the fields for this kind, or say why the unit cannot have it."""
        raise NotImplementedError

    def pick(self) -> facts.Pick:
        raise NotImplementedError

    def weapon_field(self, **options: Any) -> forms.Field:
        if not self.card.profile.weapons:
            return name_field(**options)
        free = [(weapon, weapon) for weapon in honours.free_weapons(self.card)]
        return forms.ChoiceField(choices=free, **options)


class TraitForm(PickForm):
    kind, title = "trait", "Battle Trait"

    def ask(self) -> str:
        self.tables = honours.tables_for(self.card)
        if not self.tables:
            return f"No trait table matches the keywords of {self.card.name}."
        self.fields["table"] = forms.ChoiceField(
            choices=[(table.id, table.name) for table in self.tables],
            initial=self.tables[0].id,
            widget=forms.RadioSelect if len(self.tables) > 1 else forms.HiddenInput,
        )
        self.ask_for_dice(roll="Your die")
        return ""

    def pick(self) -> facts.Pick:
        return facts.Trait(table=self.cleaned_data["table"], roll=self.cleaned_data.get("roll"))


class ModificationForm(PickForm):
    kind, title = "weapon-modification", "Weapon Modification"

    def ask(self) -> str:
        if self.card.profile.weapons and not honours.free_weapons(self.card):
            return "Every weapon already carries an honour."
        bearer = "It must be the CHARACTER’s or the champion’s, if the unit has one."
        self.fields["weapon"] = self.weapon_field(help_text=bearer)
        self.ask_for_dice(first="First die", second="Second die")
        return ""

    def clean(self) -> None:
        if bool(self.cleaned_data.get("first")) != bool(self.cleaned_data.get("second")):
            raise forms.ValidationError("Type both dice, or neither.")

    def pick(self) -> facts.Pick:
        data = self.cleaned_data
        rolls = (data["first"], data["second"]) if data.get("first") else None
        return facts.WeaponModification(weapon=data["weapon"], rolls=rolls)


class RelicForm(PickForm):
    kind, title = "relic", "Crusade Relic"

    def ask(self) -> str:
        self.barred, offered = [], []
        for slug, (tier, relic) in self.force.rules.relic.items():
            if problem := next(honours.relic_problems(self.force, self.card, tier, relic), None):
                self.barred.append((relic, problem.message))
            else:
                effect = f"{relic.effect} {tier.crusade_points:+} Crusade points."
                offered.append((slug, described(relic.name, effect)))
        if not offered:
            return self.barred[0][1] if self.barred else "This campaign has no relics."
        self.fields["relic"] = forms.ChoiceField(choices=offered, widget=forms.RadioSelect)
        if any(self.force.rules.relic[slug][1].is_weapon for slug, _ in offered):
            self.fields["weapon"] = self.weapon_field(
                label="For a relic weapon: which one", required=False
            )
            self.fields["name"] = name_field(label="For a relic weapon: its name", required=False)
        return ""

    def pick(self) -> facts.Pick:
        data = self.cleaned_data
        return facts.RelicChoice(**{k: data[k] for k in ("relic", "weapon", "name") if k in data})


def _done(card: CrusadeCard, message: str) -> Done:
    return Done(card.get_absolute_url(), message)


def honour(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    earlier = being_corrected(request, role, facts.HonourTaken, facts.HonourDeclined)
    if not (card.pending_honours or earlier):
        return redirect(card)
    force, typed_dice = ledger.read_force(card.force, earlier), not role.campaign.app_dice_only
    kinds = [
        kind(posted(request), force, lookups.folded_card(force, card), typed_dice, earlier)
        for kind in (TraitForm, ModificationForm, RelicForm)
    ]
    if form := next((kind for kind in kinds if kind.is_bound and not kind.unavailable), None):

        def take(options: WriteOptions) -> WriteResult[CrusadeCard]:
            return choices.take(
                actor=Actor.of(request),
                card=card,
                pick=form.pick(),
                replaces=form.cleaned_data.get("replaces"),
                chosen=form.chosen,
                options=options,
            )

        def done(row: CrusadeCard) -> Done:
            if earlier:
                return corrected(role, card.get_absolute_url())
            return _done(
                card, f"{card} gained {row.honours[-1]['name']}. {row.honours[-1]['effect']}"
            )

        if response := preview_then_submit(request, form, take, done, role):
            return response
    return page(
        request,
        "crusade/honour.html",
        role,
        card=card,
        kinds=kinds,
        rules=force.rules,
        earlier=earlier,
    )


@require_POST
def decline(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, _ = lookups.require_own_card(request, pk)

    def act() -> Done:
        choices.decline(actor=Actor.of(request), card=card)
        return _done(card, f"{card} declined the honour.")

    return submit_button(request, act, card.get_absolute_url())


def consequence(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    earlier = being_corrected(request, role, facts.ConsequenceChosen)
    force, typed_dice = (
        ledger.read_force(card.force, earlier),
        bool(earlier) or not role.campaign.app_dice_only,
    )
    if not (failures := lookups.folded_card(force, card).failed_tests):
        return redirect(card)
    form = ActionForm(posted(request))
    form.fields["consequence"] = forms.ChoiceField(
        label="What does it cost?",
        choices=fields.consequences(force.rules, failures[0], typed_dice),
        initial=earlier and fields.choice_for(earlier.consequence),
        widget=forms.RadioSelect,
    )
    if earlier:
        form.change_the_past(earlier.id)

    def settle(options: WriteOptions) -> WriteResult[CrusadeCard]:
        choice = fields.consequence_from(form.cleaned_data["consequence"]) or facts.BattleScar()
        return choices.settle_test(
            actor=Actor.of(request), card=card, consequence=choice, options=options
        )

    def done(row: CrusadeCard) -> Done:
        scars = [f"{s['name']}. {s['effect']}" for s in row.scars if s not in card.scars]
        return _done(card, f"{card} now has {scars[0]}" if scars else "The test is settled.")

    words = {"title": "Out of Action", "submit": "Settle it"}
    lead = f"{card} failed its test in {failures[0].occasion.title}."
    return preview_then_submit(request, form, settle, done, role) or page(
        request,
        "crusade/consequence.html",
        role,
        form=form,
        back=card,
        lead=lead,
        scars=failures[0].scars,
        rules=force.rules,
        **words,
    )
