from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.models import URL_LENGTH, Campaign, Topic, Webhook
from warledger.posts import addresses, webhooks
from warledger.web.addresses import site_origin
from warledger.web.api import fields
from warledger.web.api.views import SerializerClass, ViewSet
from warledger.web.api.writes import write


def _topics(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField(Topic.choices), **kwargs)


class WebhookSerializer(serializers.ModelSerializer[Webhook]):
    page_url = fields.PageUrl()
    host = serializers.CharField(help_text="The rest of the address is never given out.")
    topics = _topics()
    waiting = serializers.IntegerField(
        source="count_waiting", help_text="How many posts have yet to go out."
    )

    class Meta:
        model = Webhook
        fields = [
            "id",
            "page_url",
            "campaign",
            "kind",
            "host",
            "topics",
            "active",
            "problem",
            "failing_since",
            "last_sent",
            "waiting",
        ]


class WebhookWithSecretSerializer(WebhookSerializer):
    secret = serializers.CharField(
        required=False, allow_blank=True, help_text="Signs JSON posts. It is given only once."
    )

    class Meta(WebhookSerializer.Meta):
        fields = [*WebhookSerializer.Meta.fields, "secret"]


class NewWebhookSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(Webhook.Kind.choices)
    url = serializers.CharField(max_length=URL_LENGTH)
    topics = _topics(required=False, help_text="By default, all that the campaign’s game posts.")


class WebhookChangeSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(max_length=URL_LENGTH, required=False)
    topics = _topics(required=False)
    active = serializers.BooleanField(required=False)


def _checked_body(view: ViewSet[Any], serializer_class: SerializerClass) -> dict[str, Any]:
    body = view.validated_body(serializer_class)
    if "url" in body:
        body["address"] = addresses.check(body.pop("url"))
    return body | {"origin": site_origin(view.request)}


def _read_new_webhook(view: "CampaignWebhooksViewSet") -> dict[str, Any]:
    campaign = view.get_object()
    view.role_in(campaign).require_officer()
    return {"campaign": campaign, "body": _checked_body(view, NewWebhookSerializer)}


def _read_changes(view: "WebhookViewSet") -> dict[str, Any]:
    return {"webhook": view.get_object(), "body": _checked_body(view, WebhookChangeSerializer)}


class CampaignWebhooksViewSet(ViewSet[Campaign]):
    """Where a campaign posts its news. For its officers."""

    filter_backends = ()

    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns

    @extend_schema(responses=WebhookSerializer(many=True))
    @action(detail=True)
    def webhooks(self, request: Request, pk: UUID) -> Response:
        rows = webhooks.listed(self.role_in(self.get_object()))
        return self.paginated_response(rows, WebhookSerializer)

    @extend_schema(request=NewWebhookSerializer, responses={201: WebhookWithSecretSerializer})
    @webhooks.mapping.post
    @write(prepare=_read_new_webhook, secret_fields=["secret"])
    def add_webhook(
        self, request: Request, pk: UUID, campaign: Campaign, body: dict[str, Any]
    ) -> Response:
        webhook = webhooks.add(actor=self.actor, campaign=campaign, **body)
        return self.respond(webhook, WebhookWithSecretSerializer, created=True)


class WebhookViewSet(ViewSet[Webhook]):
    """One webhook. For its campaign’s officers."""

    serializer_class = WebhookSerializer

    def get_queryset(self) -> QuerySet[Webhook]:
        return Webhook.objects.filter(campaign__in=self.actor.campaigns).select_related("campaign")

    def check_object_permissions(self, request: Request, obj: Webhook) -> None:
        self.role_in(obj.campaign).require_officer()

    def retrieve(self, request: Request, pk: UUID) -> Response:
        return self.respond(self.get_object())

    @extend_schema(request=WebhookChangeSerializer)
    @write(prepare=_read_changes)
    def partial_update(
        self, request: Request, pk: UUID, webhook: Webhook, body: dict[str, Any]
    ) -> Response:
        return self.respond(webhooks.change(actor=self.actor, webhook=webhook, **body))

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        webhooks.delete(actor=self.actor, webhook=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    @write()
    def test(self, request: Request, pk: UUID) -> Response:
        """Switches it on and queues a test. `last_sent` or `problem` soon says how that went."""
        return self.respond(webhooks.send_test(actor=self.actor, webhook=self.get_object()))

    @extend_schema(request=None, responses=WebhookWithSecretSerializer)
    @action(detail=True, methods=["post"])
    @write(secret_fields=["secret"])
    def secret(self, request: Request, pk: UUID) -> Response:
        """Replaces a JSON webhook’s signing secret."""
        webhook = webhooks.renew_secret(actor=self.actor, webhook=self.get_object())
        return self.respond(webhook, WebhookWithSecretSerializer)
