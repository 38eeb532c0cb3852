from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.hosting import services
from warledger.hosting.responses import BACKUP_TYPE, backup_response
from warledger.pictures.zips.responses import AnyAccept
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import write


class BackupSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="path.name")
    made = serializers.DateTimeField()
    size = serializers.IntegerField(help_text="In bytes.")


class BackupFailureSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    reason = serializers.CharField()


class HostStatusSerializer(serializers.Serializer[Any]):
    version = serializers.CharField()
    database = serializers.CharField()
    free_bytes = serializers.IntegerField(help_text="On the disk that holds the backups.")
    backs_up_daily = serializers.BooleanField()
    backing_up = serializers.BooleanField()
    last_backup = BackupSerializer(allow_null=True)
    backup_failure = BackupFailureSerializer(allow_null=True, help_text="Until one succeeds.")


class HostViewSet(ViewSet[Any]):
    serializer_class = HostStatusSerializer
    filter_backends = ()
    pagination_class = None

    @action(detail=False, url_path="status")
    def show_status(self, request: Request) -> Response:
        """For the host: the version, free space and the last backup."""
        return self.respond(services.status(actor=self.actor))

    @extend_schema(request=None, responses={202: None})
    @action(detail=False, methods=["post"], url_path="back-up")
    @write()
    def back_up(self, request: Request) -> Response:
        """For the host: begin a backup, unless one is being made. `host/status/` follows it."""
        services.back_up(actor=self.actor)
        return Response(status=status.HTTP_202_ACCEPTED)

    @extend_schema(responses={(200, BACKUP_TYPE): OpenApiTypes.BINARY})
    @action(detail=False, content_negotiation_class=AnyAccept)
    def backup(self, request: Request) -> FileResponse:
        """For the host, and no read-only token: the last backup, which holds every secret."""
        return backup_response(self.actor)
