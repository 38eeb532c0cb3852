"""An army list in a request, for any game."""

from typing import Any

from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from warledger.core.bounds import MAX_FILE_BYTES
from warledger.core.facts import Refused
from warledger.rosters import Roster, RosterError, read_roster
from warledger.web.api.parsers import JSONParser
from warledger.web.api.views import ViewSet

UPLOAD_PARSERS = [JSONParser, MultiPartParser]


class ArmyListSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(required=False, trim_whitespace=False)
    file = serializers.FileField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Adds `source`: the text, or the bytes of the file."""
        if ("text" in attrs) == ("file" in attrs):
            raise serializers.ValidationError("Send it as either `text` or `file`.")
        if "text" in attrs:
            return attrs | {"source": attrs["text"]}
        # One byte past the limit is enough for the reader to refuse the file.
        return attrs | {"source": attrs["file"].read(MAX_FILE_BYTES + 1)}


def roster_from(body: dict[str, Any]) -> Roster:
    try:
        return read_roster(body["source"])
    except RosterError as error:
        raise Refused.outright("unreadable-list", str(error)) from error


def read_army_list(view: ViewSet[Any]) -> dict[str, Any]:
    """A `prepare` function. It hands the action the `row` that the URL names, and the `roster`."""
    row = view.get_object()
    body = view.validated_body(ArmyListSerializer)
    return {"row": row, "roster": roster_from(body)}
