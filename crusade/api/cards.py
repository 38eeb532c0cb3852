from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crusade import limits
from crusade.api import inputs
from crusade.engine import facts
from crusade.engine.tables import DIE_FACES
from crusade.models import CrusadeCard
from crusade.services import cards, honours
from crusade.services.ledger import history_of
from crusade.services.secrecy import Secrecy
from warledger.core.facts import Refused
from warledger.models import Campaign
from warledger.web.api import fields
from warledger.web.api.base import ViewSet
from warledger.web.api.serializers import (
    CorrectableSerializer,
    OverrideSerializer,
    ResourceSerializer,
)

PICKS: dict[str, type[facts.Pick]] = {
    "trait": facts.Trait,
    "weapon-modification": facts.WeaponModification,
    "relic": facts.RelicChoice,
}


class LineSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    total = serializers.CharField(allow_null=True, help_text="The field that `amount` adds to.")
    amount = serializers.IntegerField()
    counter = serializers.CharField(required=False)
    fact = serializers.UUIDField()


class OccasionSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    battle = serializers.UUIDField(allow_null=True)
    lines = LineSerializer(many=True)


class ScarSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(allow_blank=True)
    name = serializers.CharField()
    effect = serializers.CharField(allow_blank=True)
    crusade_points = serializers.IntegerField(
        required=False, help_text="Only of a scar that the rules lack."
    )


class HonourSerializer(ScarSerializer):
    id = serializers.UUIDField()
    kind = serializers.CharField()
    weapon = serializers.CharField(allow_blank=True)
    crusade_points = serializers.IntegerField()


class HeldEnhancementSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    replaces_weapon = serializers.CharField()
    points = serializers.IntegerField()
    upgrade = serializers.BooleanField()


class CardSerializer(ResourceSerializer):
    models = serializers.IntegerField(source="model_count")
    keywords = inputs.names()
    faction_keywords = inputs.names()
    weapons = inputs.names()
    wargear = inputs.names()
    enhancement = HeldEnhancementSerializer(allow_null=True)
    honours = HonourSerializer(many=True)
    scars = ScarSerializer(many=True)
    removed = serializers.BooleanField(source="fate")

    class Meta:
        model = CrusadeCard
        fields = [
            *ResourceSerializer.Meta.fields, "force", "name", "datasheet", "points",
            "models", "max_models", "keywords", "faction_keywords", "weapons", "wargear",
            "enhancement", "xp", "xp_cap", "rank", "kills", "battles_fought", "battles_survived",
            "times_marked", "crusade_points", "honours", "scars", "pending_honours",
            "pending_tests", "legendary_veterans", "outside_progression", "removed", "fate",
            "below_datasheet", "counters", "lore", "version",
        ]  # fmt: skip


def secrecy_in(context: Any, campaign: Campaign) -> Secrecy:
    """Kept in a serializer's context, so that a list asks once for each campaign."""
    kept: dict[Campaign, Secrecy] = context.setdefault("secrecy", {})
    return kept.setdefault(campaign, Secrecy(context["view"].role_in(campaign)))


class CardDetailSerializer(CardSerializer):
    history = serializers.SerializerMethodField()

    class Meta(CardSerializer.Meta):
        fields = [*CardSerializer.Meta.fields, "history"]

    @extend_schema_field(OccasionSerializer(many=True))
    def get_history(self, card: CrusadeCard) -> Any:
        secrecy = secrecy_in(self.context, card.force.campaign)
        return OccasionSerializer(secrecy.history(history_of(card)), many=True).data


class NewCardSerializer(OverrideSerializer):
    name = fields.optional_name()
    datasheet = fields.optional_name()
    points = fields.number(0, limits.POINTS)
    models = fields.number(1, limits.MODELS)
    max_models = fields.number(1, limits.MODELS, allow_null=True)
    keywords = inputs.names()
    faction_keywords = inputs.names()
    weapons = inputs.names()
    wargear = inputs.names()
    outside_progression = serializers.BooleanField(
        required=False, help_text="A summoned or replacement unit: no XP and no tests."
    )


class CardEditSerializer(NewCardSerializer):
    name = fields.name(required=False)
    datasheet = fields.name(required=False)
    lore = fields.prose()
    version = fields.version()


class PickSerializer(CorrectableSerializer):
    kind = serializers.ChoiceField(list(PICKS))
    table = fields.name(required=False)
    roll = inputs.die()
    weapon = fields.name(required=False)
    rolls = serializers.ListField(
        child=fields.number(1, DIE_FACES), min_length=2, max_length=2, required=False
    )
    relic = fields.name(required=False)
    name = fields.optional_name()
    chosen = serializers.BooleanField(
        required=False, help_text="The faces were chosen, by a house rule."
    )
    replaces = serializers.UUIDField(required=False, help_text="The honour dropped at the limit.")


class SettlementSerializer(inputs.ConsequenceSerializer, CorrectableSerializer):
    pass


class CardAdjustmentSerializer(inputs.AdjustmentSerializer):
    xp = fields.number(-limits.COUNT, limits.COUNT)
    kills = fields.number(-limits.COUNT, limits.COUNT)
    pending_honours = fields.number(-limits.COUNT, limits.COUNT)


class CardViewSet(mixins.RetrieveModelMixin, ViewSet[CrusadeCard]):
    serializer_class = CardDetailSerializer
    ledger_actions = {"partial_update", "destroy", "honours", "decline", "settle", "adjustments"}

    def get_queryset(self) -> QuerySet[CrusadeCard]:
        visible = CrusadeCard.objects.filter(force__campaign__in=self.actor.campaigns, void=False)
        return visible.select_related("force__campaign")

    @extend_schema(request=CardEditSerializer)
    def partial_update(self, request: Request, pk: Any) -> Response:
        """Change the name or lore at any time, and the rest until the unit has fought."""
        card = self.get_object()
        data = self.read(CardEditSerializer)
        return self.show(
            cards.edit(actor=self.actor, card=card, options=self.write_options, **data)
        )

    @extend_schema(responses={200: CardDetailSerializer})
    def destroy(self, request: Request, pk: Any) -> Response:
        """Remove the unit. Its card stays readable among the fallen."""
        return self.show(
            cards.remove(actor=self.actor, card=self.get_object(), options=self.write_options)
        )

    @extend_schema(request=PickSerializer, responses={201: CardDetailSerializer})
    @action(detail=True, methods=["post"])
    def honours(self, request: Request, pk: Any) -> Response:
        """Take a pending honour. The app rolls any dice that are left out."""
        card = self.get_object()
        data = self.read(PickSerializer)
        outcome = honours.take(
            actor=self.actor,
            card=card,
            pick=inputs.build(PICKS[data["kind"]], data),
            replaces=data.get("replaces"),
            chosen=data.get("chosen", False),
            options=self.write_options,
        )
        return self.show(outcome, created=True)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="honours/decline")
    def decline(self, request: Request, pk: Any) -> Response:
        return self.show(
            honours.decline(actor=self.actor, card=self.get_object(), options=self.write_options)
        )

    @extend_schema(request=SettlementSerializer)
    @action(detail=True, methods=["post"], url_path="out-of-action")
    def settle(self, request: Request, pk: Any) -> Response:
        """Choose what the unit’s oldest unsettled Out of Action failure costs it."""
        card = self.get_object()
        choice = self.read(SettlementSerializer).get("consequence")
        if choice is None:
            raise Refused.outright("consequence-needed", "Give a scar or a Devastating Blow.")
        return self.show(
            honours.settle_test(
                actor=self.actor, card=card, consequence=choice, options=self.write_options
            )
        )

    @extend_schema(request=CardAdjustmentSerializer, responses={201: CardDetailSerializer})
    @action(detail=True, methods=["post"])
    def adjustments(self, request: Request, pk: Any) -> Response:
        """An officer’s change. Caps hold, and ranks gained give honours."""
        card = self.get_object()
        data = self.read(CardAdjustmentSerializer)
        outcome = cards.adjust(actor=self.actor, card=card, options=self.write_options, **data)
        return self.show(outcome, created=True)
