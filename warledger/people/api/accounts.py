from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.models import Account, ApiToken
from warledger.people.services import accounts
from warledger.web.api import fields
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import write


class AccountSerializer(serializers.ModelSerializer[Account]):
    class Meta:
        model = Account
        fields = ["username", "is_host", "may_create_campaigns"]


class AccountEditSerializer(serializers.Serializer[Any]):
    may_create_campaigns = serializers.BooleanField()


class PasswordSerializer(serializers.Serializer[Any]):
    password = serializers.CharField(trim_whitespace=False)


class ResetLinkSerializer(serializers.Serializer[Any]):
    reset_url = fields.PageUrl(source="link")


class AccountViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Account]):
    """Your own account; for the host, every account."""

    serializer_class = AccountSerializer
    lookup_field = "username"
    lookup_value_converter = "str"

    def get_queryset(self) -> QuerySet[Account]:
        return self.actor.accounts.order_by("username")

    @extend_schema(request=AccountEditSerializer)
    @write()
    def partial_update(self, request: Request, username: str) -> Response:
        """For the host: let an account start campaigns, or stop it."""
        account = self.get_object()
        allowed = self.validated_body(AccountEditSerializer)["may_create_campaigns"]
        account = accounts.allow_campaigns(actor=self.actor, account=account, allowed=allowed)
        return self.respond(account)

    @extend_schema(responses=ResetLinkSerializer)
    @action(detail=True, url_path="reset-link")
    def reset_link(self, request: Request, username: str) -> Response:
        """For the host: a link that lets this account choose a new password."""
        link = accounts.password_reset_link(actor=self.actor, account=self.get_object())
        return self.respond({"link": link}, ResetLinkSerializer)

    @extend_schema(request=PasswordSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    @write()
    def deletion(self, request: Request, username: str) -> Response:
        """Delete your own account. Its seats and their records stay."""
        if self.get_object() != self.actor.account:
            raise PermissionDenied("Only its owner can delete an account.")
        body = self.validated_body(PasswordSerializer)
        accounts.delete(actor=self.actor, **body)
        return Response(status=status.HTTP_204_NO_CONTENT)


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    token = serializers.CharField(required=False, help_text="Given once, when it is made.")

    class Meta:
        model = ApiToken
        fields = ["id", "name", "read_only", "created", "token"]


class NewTokenSerializer(serializers.Serializer[Any]):
    name = fields.name()
    read_only = serializers.BooleanField(  # type: ignore[assignment]
        default=False, help_text="It can change nothing, and reads no secret link."
    )


class TokenViewSet(mixins.ListModelMixin, ViewSet[ApiToken]):
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return ApiToken.objects.filter(account=self.actor.account)

    @extend_schema(request=NewTokenSerializer, responses={201: TokenSerializer})
    @write(secret_fields=["token"])
    def create(self, request: Request) -> Response:
        body = self.validated_body(NewTokenSerializer)
        token, secret = accounts.create_token(actor=self.actor, **body)
        return Response(self.serialize(token) | {"token": secret}, status.HTTP_201_CREATED)

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        accounts.revoke_token(token=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)
