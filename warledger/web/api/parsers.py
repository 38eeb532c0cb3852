import shutil
from collections.abc import Mapping
from typing import IO, Any

from django.core.files.uploadedfile import TemporaryUploadedFile
from rest_framework import parsers
from rest_framework.exceptions import ParseError

from warledger.core.bounds import load_json


class JSONParser(parsers.JSONParser):
    """Refuses a body of too many values before it builds them."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        encoding = (parser_context or {}).get("encoding", "utf-8")
        try:
            return load_json(stream.read().decode(encoding))
        except (ValueError, LookupError) as error:
            raise ParseError(f"This cannot be read as JSON: {error}.") from error


class JSONFileParser(parsers.BaseParser):
    """Gives the body as a file, for JSON that is too large to hold."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        file = TemporaryUploadedFile("body.json", self.media_type, 0, None)
        shutil.copyfileobj(stream, file)
        file.size = file.tell()
        file.seek(0)
        return file
