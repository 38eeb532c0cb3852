from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from crusade import limits
from crusade.api import inputs
from crusade.engine import facts
from crusade.models import CrusadeCard, OrderOfBattle, Requisition
from crusade.services import ledger, refits, requisitions
from warledger.web.api import fields
from warledger.web.api.serializers import CorrectableSerializer, ResourceSerializer

PURCHASES: dict[str, type[facts.Purchase]] = {
    "increase-supply-limit": facts.IncreaseSupplyLimit,
    **facts.CARD_PURCHASES,
}


class RequisitionSerializer(ResourceSerializer):
    page_url = fields.PageUrl(source="force.get_absolute_url")

    class Meta:
        model = Requisition
        fields = [*ResourceSerializer.Meta.fields, "force", "card", "kind", "name", "price"]


class OfferSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    name = serializers.CharField(source="rule.name")
    is_action = serializers.BooleanField(
        source="rule.is_action", help_text="A pack’s own choice, which is bought in the same way."
    )
    card = serializers.UUIDField(source="card.id", allow_null=True)
    price = serializers.IntegerField()
    whole_price = serializers.CharField(help_text="In words, with any counter or XP that it takes.")
    price_perks = fields.strings(help_text="Each perk that has changed the price.")
    affordable = serializers.BooleanField()
    hindrances = fields.strings()


class PurchaseSerializer(CorrectableSerializer):
    kind = fields.name(help_text=f"{', '.join(PURCHASES)}, or the `kind` of any other offer.")
    card = serializers.UUIDField(required=False)
    enhancement = fields.name(required=False, help_text="Renowned Heroes")
    upgrade = serializers.BooleanField(required=False, help_text="It may go on a non-CHARACTER.")
    replaces_weapon = fields.optional_name()
    scar = fields.name(required=False, help_text="Repair and Recuperate")
    models = fields.number(1, limits.MODELS, help_text="Fresh Recruits: the new size")
    weapons = inputs.names()
    weapon_counts = inputs.weapon_counts()
    wargear = inputs.names()
    swaps = inputs.swaps()
    points = fields.number(
        0, limits.POINTS, help_text="The Enhancement’s points, or else the unit’s new total."
    )


def purchase_from(force: OrderOfBattle, body: dict[str, Any]) -> facts.Purchase:
    """What the body leaves out is taken from the card and its datasheet."""
    kind = PURCHASES.get(body["kind"])
    if kind is None:
        return facts.HousePurchase(requisition=body["kind"], card=body.get("card"))
    if "card" not in body:
        return inputs.build(kind, body)
    card = get_object_or_404(force.cards, pk=body["card"])
    if kind is facts.RearmAndResupply or (kind is facts.FreshRecruits and "models" in body):
        return _refit(kind, force, card, body)
    if kind is facts.RenownedHeroes and "enhancement" in body:
        details = _sent(body, "points", "upgrade", "replaces_weapon")
        enhancement = requisitions.enhancement_for(force, body["enhancement"], **details)
        body = body | {"enhancement": enhancement}
    return inputs.build(kind, body)


def _refit(
    kind: type[facts.Purchase], force: OrderOfBattle, card: CrusadeCard, body: dict[str, Any]
) -> facts.Purchase:
    state = ledger.read_force(force)
    unit = ledger.card_in(state, card.pk)
    details = _sent(body, "swaps", "weapons", "weapon_counts", "wargear", "points")
    if kind is facts.RearmAndResupply:
        return refits.rearm(force.faction, state, unit, **details)
    return refits.recruits(force.faction, state, unit, body["models"], **details)


def _sent(body: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: body[key] for key in keys if key in body}
