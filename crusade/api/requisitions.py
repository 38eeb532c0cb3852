from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from crusade import limits
from crusade.api import inputs
from crusade.engine import facts
from crusade.models import CrusadeCard, OrderOfBattle, Requisition
from crusade.services import ledger, requisitions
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
    card = serializers.UUIDField(source="card.id", allow_null=True)
    price = serializers.IntegerField()
    whole_price = serializers.CharField(help_text="In words, with any counter or XP that it takes.")
    affordable = serializers.BooleanField()
    hindrances = fields.strings()


class PurchaseSerializer(CorrectableSerializer):
    kind = fields.name(help_text=f"{', '.join(PURCHASES)}, or the id of a house requisition.")
    card = serializers.UUIDField(required=False)
    enhancement = fields.name(required=False, help_text="Renowned Heroes")
    upgrade = serializers.BooleanField(required=False, help_text="It may go on a non-CHARACTER.")
    replaces_weapon = fields.optional_name()
    scar = fields.name(required=False, help_text="Repair and Recuperate")
    models = fields.number(1, limits.MODELS, help_text="Fresh Recruits: the new size")
    weapons = inputs.names()
    weapon_counts = inputs.weapon_counts()
    wargear = inputs.names()
    points = fields.number(
        0, limits.POINTS, help_text="The Enhancement’s points, or else the unit’s new total."
    )


def purchase_from(force: OrderOfBattle, body: dict[str, Any]) -> facts.Purchase:
    kind = PURCHASES.get(body["kind"])
    if kind is None:
        return facts.HousePurchase(requisition=body["kind"], card=body.get("card"))
    if "card" in body:
        card = get_object_or_404(force.cards, pk=body["card"])
        body = _with_defaults(kind, force, card, body)
    return inputs.build(kind, body)


def _with_defaults(
    kind: type[facts.Purchase], force: OrderOfBattle, card: CrusadeCard, body: dict[str, Any]
) -> dict[str, Any]:
    """The body, with what it leaves out taken from the card and its datasheet."""
    if kind is facts.RenownedHeroes and "enhancement" in body:
        details = {
            key: body[key] for key in ("points", "upgrade", "replaces_weapon") if key in body
        }
        enhancement = requisitions.enhancement_for(force, body["enhancement"], **details)
        return body | {"enhancement": enhancement}
    if kind is facts.RearmAndResupply:
        return {"weapons": card.weapons, "wargear": card.wargear, "points": card.points} | body
    if kind is facts.FreshRecruits and "models" in body and "points" not in body:
        folded_card = ledger.card_in(ledger.read_force(force), card.pk)
        return body | {"points": requisitions.points_at(force, folded_card, body["models"])}
    return body
