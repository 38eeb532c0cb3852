from typing import Any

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
from warledger.web.api.base import ViewSet


class AccountSerializer(serializers.ModelSerializer[Account]):
    class Meta:
        model = Account
        fields = ["username", "is_host", "may_create_campaigns"]


class AccountEditSerializer(fields.Plain):
    may_create_campaigns = serializers.BooleanField()


class PasswordSerializer(fields.Plain):
    password = serializers.CharField(trim_whitespace=False)


class ResetLinkSerializer(fields.Plain):
    reset_url = fields.PageUrl(source="link")


class AccountViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Account]):
    """Your own account; for the host, every account."""

    serializer_class = AccountSerializer
    lookup_field = "username"
    lookup_value_converter = "str"

    def get_queryset(self) -> QuerySet[Account]:
        return self.actor.accounts.order_by("username")

    @extend_schema(request=AccountEditSerializer)
    def partial_update(self, request: Request, username: str) -> Response:
        account, allowed = (
            self.get_object(),
            self.read(AccountEditSerializer)["may_create_campaigns"],
        )
        return self.show(
            accounts.allow_campaigns(actor=self.actor, account=account, allowed=allowed)
        )

    @extend_schema(responses=ResetLinkSerializer)
    @action(detail=True, url_path="reset-link")
    def reset_link(self, request: Request, username: str) -> Response:
        """For the host: a link that lets this account choose a new password."""
        link = accounts.password_reset_link(actor=self.actor, account=self.get_object())
        return self.show({"link": link}, ResetLinkSerializer)

    @extend_schema(request=PasswordSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def deletion(self, request: Request, username: str) -> Response:
        """Delete your own account. Its seats and their records stay."""
        if self.get_object() != self.actor.account:
            raise PermissionDenied("Only its owner can delete an account.")
        accounts.delete(actor=self.actor, **self.read(PasswordSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    token = serializers.CharField(required=False, help_text="Given once, when it is made.")

    class Meta:
        model = ApiToken
        fields = ["id", "name", "created", "token"]


class NewTokenSerializer(fields.Plain):
    name = fields.name()


class TokenViewSet(mixins.ListModelMixin, ViewSet[ApiToken]):
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return ApiToken.objects.filter(account=self.actor.account)

    def keep(self, answer: Any) -> Any:
        return answer and {key: value for key, value in answer.items() if key != "token"}

    @extend_schema(request=NewTokenSerializer, responses={201: TokenSerializer})
    def create(self, request: Request) -> Response:
        token, text = accounts.create_token(actor=self.actor, **self.read(NewTokenSerializer))
        return Response({**TokenSerializer(token).data, "token": text}, status.HTTP_201_CREATED)

    def destroy(self, request: Request, pk: Any) -> Response:
        accounts.revoke_token(token=self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)
