from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from crusade import limits
from crusade.api import inputs
from crusade.engine import facts
from crusade.models import OrderOfBattle, Requisition
from crusade.services import ledger, requisitions
from warledger.web.api import fields
from warledger.web.api.serializers import CorrectableSerializer, ResourceSerializer

PURCHASES: dict[str, type[facts.Purchase]] = {
    "increase-supply-limit": facts.IncreaseSupplyLimit,
    "renowned-heroes": facts.RenownedHeroes,
    "legendary-veterans": facts.LegendaryVeterans,
    "rearm-and-resupply": facts.RearmAndResupply,
    "repair-and-recuperate": facts.RepairAndRecuperate,
    "fresh-recruits": facts.FreshRecruits,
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
    kind = fields.name(help_text=f"{', '.join(PURCHASES)}, or the slug of a house requisition.")
    card = serializers.UUIDField(required=False)
    enhancement = fields.name(required=False, help_text="Renowned Heroes")
    upgrade = serializers.BooleanField(required=False, help_text="It may go on a non-CHARACTER.")
    replaces_weapon = fields.optional_name()
    scar = fields.name(required=False, help_text="Repair and Recuperate")
    models = fields.number(1, limits.MODELS, help_text="Fresh Recruits: the new size")
    weapons = inputs.names()
    wargear = inputs.names()
    points = fields.number(
        0, limits.POINTS, help_text="The Enhancement’s points, or else the unit’s new total."
    )


def purchase_from(force: OrderOfBattle, data: dict[str, Any]) -> facts.Purchase:
    """The purchase that a body asks for, with what it leaves out taken from card and datasheet."""
    if (kind := PURCHASES.get(data["kind"])) is None:
        return facts.HousePurchase(requisition=data["kind"], card=data.get("card"))
    if "card" in data:
        card = get_object_or_404(force.cards, pk=data["card"])
        if kind is facts.RenownedHeroes and "enhancement" in data:
            details = {k: data[k] for k in ("points", "upgrade", "replaces_weapon") if k in data}
            data["enhancement"] = requisitions.enhancement_for(
                force, data["enhancement"], **details
            )
        elif kind is facts.RearmAndResupply:
            data = {"weapons": card.weapons, "wargear": card.wargear, "points": card.points} | data
        elif kind is facts.FreshRecruits and "models" in data and "points" not in data:
            data["points"] = requisitions.points_at(
                force, ledger.card_in(ledger.read_force(force), card.pk), data["models"]
            )
    return inputs.build(kind, data)
