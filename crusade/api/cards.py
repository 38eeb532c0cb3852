from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crusade import limits
from crusade.api import inputs
from crusade.api.enhancements import ListedEnhancementSerializer
from crusade.api.history import OccasionSerializer, secrecy_in
from crusade.api.loadouts import CardLoadoutActions
from crusade.api.stat_blocks import (
    PlayedStatsSerializer,
    StatBlockEditSerializer,
    StatBlockSerializer,
    block_as_json,
    played_as_json,
)
from crusade.api.tracker_fields import TrackersField
from crusade.engine import facts, paper
from crusade.engine.tables import DIE_FACES
from crusade.models import CrusadeCard
from crusade.services import cards, enhancements, honours, stat_block_edits, stat_blocks
from crusade.services.ledger import card_in, history_of, read_force
from warledger.core.facts import Refused
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Picture
from warledger.pictures.api.serializers import PicturesField
from warledger.web.api import fields
from warledger.web.api.serializers import (
    CorrectableSerializer,
    OverrideSerializer,
    ResourceSerializer,
)
from warledger.web.api.writes import ledger_write

PICKS: dict[str, type[facts.Pick]] = {
    "trait": facts.Trait,
    "weapon-modification": facts.WeaponModification,
    "relic": facts.RelicChoice,
    "award": facts.AwardChoice,
}


class ScarSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(allow_blank=True)
    name = serializers.CharField()
    effect = serializers.CharField(allow_blank=True)
    crusade_points = serializers.IntegerField(
        required=False, help_text="Only of a scar that is not worth the usual."
    )


class HonourSerializer(ScarSerializer):
    id = serializers.UUIDField()
    kind = serializers.CharField()
    weapon = serializers.CharField(allow_blank=True)
    crusade_points = serializers.IntegerField()
    takes_slot = serializers.SerializerMethodField()

    def get_takes_slot(self, honour: dict[str, Any]) -> bool:
        return paper.is_in_a_slot(honour)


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
    weapon_counts = inputs.weapon_counts()
    wargear = inputs.names()
    enhancement = HeldEnhancementSerializer(allow_null=True)
    honours = HonourSerializer(many=True)
    scars = ScarSerializer(many=True)
    removed = serializers.BooleanField(source="fate")
    trackers = TrackersField()
    keyword_changes = serializers.DictField(
        child=serializers.BooleanField(), help_text="True for one gained, false for one lost."
    )

    class Meta:
        model = CrusadeCard
        fields = [
            *ResourceSerializer.Meta.fields, "force", "name", "datasheet", "points",
            "models", "max_models", "keywords", "faction_keywords", "weapons", "wargear",
            "enhancement", "xp", "xp_cap", "rank", "kills", "battles_fought", "battles_survived",
            "times_marked", "crusade_points", "honours", "scars", "pending_honours",
            "pending_tests", "legendary_veterans", "outside_progression", "removed", "fate",
            "below_datasheet", "counters", "lore", "version", "weapon_counts", "trackers",
            "keyword_changes",
        ]  # fmt: skip


class CardDetailSerializer(CardSerializer, PlayedStatsSerializer):
    history = serializers.SerializerMethodField()
    pictures = PicturesField(Picture.Kind.CARD, source="force.campaign")

    class Meta(CardSerializer.Meta):
        fields = [
            *CardSerializer.Meta.fields,
            *PlayedStatsSerializer().fields,
            "history",
            "pictures",
        ]

    def to_representation(self, card: Any) -> dict[str, Any]:
        played = stat_blocks.played([card], card.force.rules)[card.pk]
        return super().to_representation(card) | played_as_json(played)

    @extend_schema_field(OccasionSerializer(many=True))
    def get_history(self, card: CrusadeCard) -> Any:
        secrecy = secrecy_in(self.context, card.force.campaign)
        history = secrecy.history(history_of(card))
        return OccasionSerializer(history, many=True).data


class NewCardSerializer(OverrideSerializer):
    name = fields.optional_name()
    datasheet = fields.optional_name()
    points = fields.number(0, limits.POINTS)
    models = fields.number(1, limits.MODELS)
    max_models = fields.number(1, limits.MODELS, allow_null=True)
    keywords = inputs.names()
    faction_keywords = inputs.names()
    weapons = inputs.names()
    weapon_counts = inputs.weapon_counts()
    wargear = inputs.names()
    swaps = inputs.swaps()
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
    award = fields.name(required=False, help_text="A pack’s honour that a rank may be spent on.")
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


class CardViewSet(mixins.RetrieveModelMixin, CardLoadoutActions):
    serializer_class = CardDetailSerializer

    def get_queryset(self) -> QuerySet[CrusadeCard]:
        visible = CrusadeCard.objects.filter(force__campaign__in=self.actor.campaigns, void=False)
        return visible.select_related("force__campaign")

    @extend_schema(request=CardEditSerializer)
    @ledger_write(CardDetailSerializer)
    def partial_update(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Change the name or lore at any time, and the rest until the unit has fought."""
        card = self.get_object()
        body, options = self.body_and_options(CardEditSerializer, options)
        return cards.edit(actor=self.actor, card=card, options=options, **body)

    @ledger_write(CardDetailSerializer)
    def destroy(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Remove the unit. Its card stays readable among the fallen."""
        return cards.remove(actor=self.actor, card=self.get_object(), options=options)

    @extend_schema(responses=StatBlockSerializer)
    @action(detail=True, url_path="stats")
    def stats(self, request: Request, pk: UUID) -> Response:
        """The card’s stats before honours and scars, with every weapon that the unit may take."""
        card = self.get_object()
        return Response(block_as_json(stat_blocks.shown([card])[card.pk]))

    @extend_schema(request=StatBlockEditSerializer)
    @stats.mapping.patch
    @ledger_write(CardDetailSerializer)
    def edit_stats(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Each list that is sent replaces the card’s whole list. The unit’s points stay."""
        card = self.get_object()
        parts, options = self.body_and_options(StatBlockEditSerializer, options)
        version = parts.pop("version", None)
        return stat_block_edits.edit(
            actor=self.actor, card=card, parts=parts, version=version, options=options
        )

    @extend_schema(request=None)
    @stats.mapping.delete
    @ledger_write(CardDetailSerializer)
    def reset_stats(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Take the edits off, so that the card shows its datasheet’s stats."""
        return stat_block_edits.reset(actor=self.actor, card=self.get_object(), options=options)

    @extend_schema(responses=ListedEnhancementSerializer(many=True))
    @action(detail=True)
    def enhancements(self, request: Request, pk: UUID) -> Response:
        """The faction’s Enhancements that the unit may take, for Renowned Heroes."""
        card = self.get_object()
        force = read_force(card.force)
        listings = enhancements.listed_for(card.force.faction, force, card_in(force, card.pk))
        return self.paginated_response(listings, ListedEnhancementSerializer)

    @extend_schema(request=PickSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(CardDetailSerializer, created=True)
    def honours(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Take a pending honour. The app rolls any dice that are left out."""
        card = self.get_object()
        body, options = self.body_and_options(PickSerializer, options)
        return honours.take(
            actor=self.actor,
            card=card,
            pick=inputs.build(PICKS[body["kind"]], body),
            replaces=body.get("replaces"),
            chosen=body.get("chosen", False),
            options=options,
        )

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="honours/decline")
    @ledger_write(CardDetailSerializer)
    def decline(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Give up a pending honour."""
        return honours.decline(actor=self.actor, card=self.get_object(), options=options)

    @extend_schema(request=SettlementSerializer)
    @action(detail=True, methods=["post"], url_path="out-of-action")
    @ledger_write(CardDetailSerializer)
    def settle(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Choose what the unit’s oldest unsettled Out of Action failure costs it."""
        card = self.get_object()
        body, options = self.body_and_options(SettlementSerializer, options)
        consequence = body.get("consequence")
        if consequence is None:
            raise Refused.outright("consequence-needed", "Give a scar or a Devastating Blow.")
        return honours.settle_test(
            actor=self.actor, card=card, consequence=consequence, options=options
        )

    @extend_schema(request=CardAdjustmentSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(CardDetailSerializer, created=True)
    def adjustments(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """For an officer: change the card’s totals. Caps hold, and ranks gained give honours."""
        card = self.get_object()
        body, options = self.body_and_options(CardAdjustmentSerializer, options)
        return cards.adjust(
            actor=self.actor, card=card, reason=options.reason, options=options, **body
        )
