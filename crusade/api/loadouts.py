"""The datasheets that a force may take, and the wargear options of one of them or of a card."""

from collections import Counter
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from crusade import limits
from crusade.api import inputs
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services import datasheet_changes, ledger, loadouts
from warledger import datasheets
from warledger.datasheets import armies
from warledger.web.api import fields
from warledger.web.api.views import ViewSet


class SizeSerializer(serializers.Serializer[Any]):
    models = serializers.IntegerField()
    points = serializers.IntegerField(allow_null=True, help_text="With its default loadout.")


class ForceDatasheetSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    faction = serializers.CharField()
    group = serializers.CharField(help_text="Its role, or the faction of an ally.")
    copy = serializers.IntegerField(help_text="Which copy in this force a new unit would be.")
    sizes = SizeSerializer(many=True)


class SwapSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    replaces = fields.strings()
    gives = fields.strings()


class WargearOptionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    most = serializers.IntegerField(help_text="How often its swaps may be taken in all.")
    swaps = SwapSerializer(many=True)


class PriceLineSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    points = serializers.IntegerField()


class LoadoutSerializer(serializers.Serializer[Any]):
    datasheet = serializers.CharField()
    models = serializers.IntegerField()
    sizes = SizeSerializer(many=True)
    options = WargearOptionSerializer(many=True)
    allowances = fields.strings()
    swaps = inputs.swaps()
    weapons = inputs.names()
    weapon_counts = inputs.weapon_counts()
    wargear = inputs.names()
    points = serializers.IntegerField(allow_null=True)
    price_lines = PriceLineSerializer(many=True)
    honours_lost = fields.strings()


class DatasheetFilterSerializer(serializers.Serializer[Any]):
    search = fields.optional_name()


class LoadoutQuerySerializer(serializers.Serializer[Any]):
    models = fields.number(1, limits.MODELS)
    swap = serializers.ListField(
        child=serializers.CharField(max_length=limits.SWAP_ID_LENGTH, allow_blank=True),
        max_length=limits.LIST_LENGTH,
        required=False,
        help_text="A swap’s id, once for each time that it is taken. Blank for no swaps.",
    )


class NewLoadoutQuerySerializer(LoadoutQuerySerializer):
    datasheet = fields.name()


class ForceDatasheetActions(ViewSet[OrderOfBattle]):
    @extend_schema(
        parameters=[DatasheetFilterSerializer], responses=ForceDatasheetSerializer(many=True)
    )
    @action(detail=True, url_path="datasheets", url_name="datasheets", filter_backends=())
    def list_datasheets(self, request: Request, pk: UUID) -> Response:
        """The datasheets that the force may take, at its prices. Powered by 40kdc-data."""
        force = self.get_object()
        search = self.validated_query(DatasheetFilterSerializer).get("search", "")
        rows = []
        for datasheet in armies.available(force.faction, search):
            picker = loadouts.Picker.for_force(force, datasheet)
            rows.append(
                {
                    "name": datasheet.name,
                    "faction": datasheet.faction,
                    "group": armies.group_of(datasheet, force.faction),
                    "copy": picker.copy,
                    "sizes": picker.sizes,
                }
            )
        return self.paginated_response(rows, ForceDatasheetSerializer)

    @extend_schema(parameters=[NewLoadoutQuerySerializer], responses=LoadoutSerializer)
    @action(detail=True, filter_backends=())
    def loadout(self, request: Request, pk: UUID) -> Response:
        """A new unit’s wargear options, and what it carries and costs after some swaps."""
        force = self.get_object()
        query = _validated(NewLoadoutQuerySerializer, request)
        name = query["datasheet"]
        datasheet = datasheets.find(name, force.faction) or datasheets.find(name)
        if datasheet is None:
            raise NotFound("No one datasheet has that name.")
        picker = loadouts.Picker.for_force(force, datasheet)
        return self.respond(_describe(picker, query), LoadoutSerializer)


class CardLoadoutActions(ViewSet[CrusadeCard]):
    @extend_schema(parameters=[LoadoutQuerySerializer], responses=LoadoutSerializer)
    @action(detail=True)
    def loadout(self, request: Request, pk: UUID) -> Response:
        """The unit’s wargear options and the swaps that it has, or the result of other swaps."""
        card = self.get_object()
        query = _validated(LoadoutQuerySerializer, request)
        faction = card.force.faction
        entries = ledger.ledger_of(card.force)
        state = ledger.force_in(entries.state, card.force_id)
        unit = state.cards[card.pk]
        # A veteran's swaps are for a requisition, which starts from the card as it is.
        if not unit.has_fought:
            unit = datasheet_changes.repaired(entries, faction, unit)
        picker = loadouts.require_picker(faction, state, unit)
        return self.respond(_describe(picker, query), LoadoutSerializer)


def _validated(serializer_class: type[LoadoutQuerySerializer], request: Request) -> dict[str, Any]:
    serializer = serializer_class(data=request.query_params)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def _describe(picker: loadouts.Picker, query: dict[str, Any]) -> dict[str, Any]:
    models = query.get("models", picker.models)
    swaps = picker.taken
    if query.get("swap"):
        swaps = Counter(swap_id for swap_id in query["swap"] if swap_id)
    loadout = picker.equip(models, swaps)
    at_its_size = picker.at(models)
    return loadout.details | {
        "datasheet": picker.datasheet.name,
        "sizes": picker.sizes,
        "options": [option for option in at_its_size.options if option.most],
        "allowances": at_its_size.allowances,
        "swaps": swaps,
        "price_lines": loadout.quote.lines if loadout.quote else [],
        "honours_lost": [honour.name for honour in loadout.honours_lost],
    }
