"""An army list in a request, for any game."""

from typing import Any

from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from warledger.core.facts import Refused
from warledger.rosters import MAX_BYTES, Roster, RosterError, read_roster
from warledger.web.api import fields
from warledger.web.api.parsers import JSONParser

UPLOADS = [JSONParser, MultiPartParser]


class ListSerializer(fields.Plain):
    text = serializers.CharField(required=False, trim_whitespace=False)
    file = serializers.FileField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("text" in attrs) == ("file" in attrs):
            raise serializers.ValidationError("Send it as either `text` or `file`.")
        return attrs | {
            "source": attrs["text"] if "text" in attrs else attrs["file"].read(MAX_BYTES + 1)
        }


def roster_from(data: dict[str, Any]) -> Roster:
    try:
        return read_roster(data["source"])
    except RosterError as error:
        raise Refused.outright("unreadable-list", str(error)) from error
