from typing import Any

from django.db.models import QuerySet
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.models import Notice
from warledger.people.services import notices
from warledger.web.api.base import ViewSet


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    class Meta:
        model = Notice
        fields = ["id", "seat", "text", "created"]


class NoticeViewSet(mixins.ListModelMixin, ViewSet[Notice]):
    """What you have been told, such as an officer’s answer. Delete one once you have read it."""

    serializer_class = NoticeSerializer

    def get_queryset(self) -> QuerySet[Notice]:
        return Notice.objects.filter(seat__in=self.actor.seats)

    def destroy(self, request: Request, pk: Any) -> Response:
        notices.dismiss(actor=self.actor, notice_id=self.get_object().pk)
        return Response(status=status.HTTP_204_NO_CONTENT)
