from typing import Any
from uuid import UUID

import django_filters
from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from crusade.api.history import LineSerializer, secrecy_in
from crusade.models import OpenStep
from crusade.services import steps
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.api import fields
from warledger.web.api.serializers import OverrideSerializer, WriteResultSerializer
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write


class StepOptionSerializer(serializers.Serializer[Any]):
    value = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]


class StepQuestionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="key")
    kind = serializers.CharField(help_text="`yes-no`, `number`, `dice`, `choice` or `choices`.")
    label = serializers.CharField()  # type: ignore[assignment]
    min = serializers.IntegerField(help_text="Of a number, of each die, or of the options chosen.")
    max = serializers.IntegerField()
    dice = serializers.IntegerField(help_text="How many dice to give, as a list.")
    options = StepOptionSerializer(many=True)
    card = serializers.UUIDField(source="about", allow_null=True, help_text="Whom it is about.")
    fault = serializers.CharField(help_text="Why an earlier answer has stopped fitting.")


class StepSerializer(serializers.ModelSerializer[OpenStep]):
    page_url = fields.PageUrl()
    battle = serializers.UUIDField(source="battle_id", allow_null=True)
    questions = StepQuestionSerializer(many=True, source="asked")

    class Meta:
        model = OpenStep
        fields = ["id", "page_url", "force", "fact", "title", "moment", "battle", "questions"]


class StepAnswersSerializer(OverrideSerializer):
    answers = serializers.DictField(
        child=serializers.JSONField(allow_null=True),
        default=dict,
        help_text="By each question’s `name`. Dice that are left out are rolled. "
        "Any other question that is left out is answered no, its `min`, or none.",
    )


class StepLineSerializer(LineSerializer):
    unit = serializers.CharField(help_text="Empty for a line of the force’s own.")


class AnsweredSerializer(WriteResultSerializer):
    steps = StepSerializer(many=True, help_text="The force’s steps that are open next.")
    lines = StepLineSerializer(many=True, help_text="What the answers did.")
    rolled = fields.strings(help_text="The dice that the app rolled, in words.")


class StepFilter(django_filters.FilterSet):  # type: ignore[misc]
    force = django_filters.UUIDFilter()
    campaign = django_filters.UUIDFilter("force__campaign")


class StepViewSet(ViewSet[OpenStep]):
    serializer_class = StepSerializer
    filterset_class = StepFilter

    def get_queryset(self) -> QuerySet[OpenStep]:
        visible = OpenStep.objects.filter(force__campaign__in=self.actor.campaigns)
        visible = visible.select_related("force__campaign")
        return visible.defer("force__history", "force__flags")

    def list(self, request: Request) -> Response:
        """The open steps of your own forces and, for an officer, of everyone’s."""
        seats = self.actor.seats
        run_by_actor = [seat.campaign_id for seat in seats if seat.is_officer]
        acted_for = Q(force__seat__in=seats) | Q(force__campaign__in=run_by_actor)
        open_steps = self.filter_queryset(self.get_queryset()).filter(acted_for, void=False)
        context = self.get_serializer_context()
        shown = [
            step
            for step in open_steps.order_by("force__created", "position")
            if steps.may_see(secrecy_in(context, step.force.campaign), step)
        ]
        return self.paginated_response(shown, StepSerializer)

    @extend_schema(request=StepAnswersSerializer, operation_id="steps_answer")
    @ledger_write(AnsweredSerializer)
    def answer(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Answer a step. More questions may follow, as another open step."""
        step = self.get_object()
        body, options = self.body_and_options(StepAnswersSerializer, options)
        return steps.answer(actor=self.actor, step=step, given=body["answers"], options=options)
