from uuid import UUID

from django.db.models import QuerySet
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.models import Notice
from warledger.people.services import notices
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import write


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    class Meta:
        model = Notice
        fields = ["id", "seat", "text", "created"]


class NoticeViewSet(mixins.ListModelMixin, ViewSet[Notice]):
    """News for you, such as an officer’s answer. Delete one once you have read it."""

    serializer_class = NoticeSerializer

    def get_queryset(self) -> QuerySet[Notice]:
        return Notice.objects.filter(seat__in=self.actor.seats)

    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        notices.dismiss(actor=self.actor, notice_id=self.get_object().pk)
        return Response(status=status.HTTP_204_NO_CONTENT)
